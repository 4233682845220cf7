// Filters window.explorerData. A statement only ever reaches the page as a text node.
(() => {
  "use strict";
  const PAGE_SIZE = 25;
  const { codes, groups, statements } = window.explorerData;
  const [form, count, results, more] = ["filters", "count", "results", "more"].map((name) =>
    document.getElementById(`explorer-${name}`),
  );
  let matches = [];

  const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

  function element(tag, properties, ...children) {
    const node = Object.assign(document.createElement(tag), properties);
    node.append(...children);
    return node;
  }

  function addChoices() {
    for (const [code, name] of Object.entries(codes)) form.elements.risk.add(new Option(name, code));
    const lengthFilter = form.elements.min.parentElement;
    groups.forEach((group, position) => {
      const select = element("select", { name: `group${position + 1}` }, new Option("All", ""));
      const levels = new Set(statements.map((statement) => statement.groups[position]));
      for (const level of [...levels].sort()) select.add(new Option(level, level));
      lengthFilter.before(element("label", {}, `${group} `, select));
    });
  }

  function marked([text, isHedge, risks], position, runs) {
    const run = isHedge ? element("mark", { className: "hedge" }, text) : text;
    if (!risks) return [run];
    const span = element("span", { className: "risk" }, run);
    const endsHere = runs[position + 1]?.[2] !== risks;
    return endsHere ? [span, element("span", { className: "risk-name" }, risks)] : [span];
  }

  function card({ id, title, link, words, groups, codes: found, runs }) {
    const name = title.trim() || `Statement ${id}`;
    const heading = link ? element("a", { href: link, rel: "noopener noreferrer" }, name) : name;
    const length = `${words.toLocaleString("en")} word${words === 1 ? "" : "s"}`;
    const facts = [length, ...groups, ...found.filter((c) => c !== "any_risk").map((c) => codes[c])];
    return element(
      "article",
      { className: "explorer-card" },
      element("h2", {}, heading),
      element("p", { className: "facts" }, facts.join(" · ")),
      element("p", {}, ...runs.flatMap(marked)),
    );
  }

  function showMore() {
    const shown = results.childElementCount;
    results.append(...matches.slice(shown, shown + PAGE_SIZE).map(card));
    more.hidden = results.childElementCount >= matches.length;
  }

  function filter() {
    const chosen = Object.fromEntries(new FormData(form));
    const terms = folded(chosen.text).split(/\s+/).filter(Boolean);
    matches = statements.filter(
      (s) =>
        terms.every((term) => s.searchable.includes(term)) &&
        (!chosen.risk || s.codes.includes(chosen.risk)) &&
        s.groups.every((level, position) => ["", level].includes(chosen[`group${position + 1}`])) &&
        (chosen.min === "" || s.words >= Number(chosen.min)) &&
        (chosen.max === "" || s.words <= Number(chosen.max)),
    );
    const sign = { longest: -1, shortest: 1 }[chosen.order];
    if (sign) matches.sort((a, b) => sign * (a.words - b.words));
    const [found, total] = [matches, statements].map((list) => list.length.toLocaleString("en"));
    count.textContent = `${found} of ${total} statement${statements.length === 1 ? "" : "s"}`;
    results.replaceChildren();
    showMore();

    const address = new URL(location.href);
    address.search = new URLSearchParams(Object.entries(chosen).filter(([, value]) => value));
    history.replaceState(null, "", address);
  }

  for (const s of statements) {
    s.searchable = folded([s.id, s.title, s.runs.map(([text]) => text).join("")].join(" "));
  }
  addChoices();
  const asked = new URLSearchParams(location.search);
  for (const field of form.querySelectorAll("[name]")) {
    field.value = asked.get(field.name) ?? "";
    if (field.selectedIndex === -1) field.value = "";
  }
  form.addEventListener("input", filter);
  form.addEventListener("reset", () => setTimeout(filter));
  form.addEventListener("submit", (event) => event.preventDefault());
  more.addEventListener("click", showMore);
  filter();
})();
