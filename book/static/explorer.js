// The explorer's form. The address holds the filters, and the history the reader's place.
(() => {
  "use strict";
  const PAGE_SIZE = 25;
  const CODE_FILTERS = { risk: "With the code", without: "Without the code" };
  const { codes, groups, statements, sources, figures } = window.explorerData;
  const { matching, selection, sourceOf } = window.explorerQuery;
  const { card, csv, element } = window.explorerCards;
  const [form, codeFilters, notice, count, results, more, save] = [
    ...["filters", "codes", "notice", "count", "results", "more", "export"],
  ].map((name) => document.getElementById(`explorer-${name}`));
  let matches = [];
  let typingIn = null;

  const filters = () => new URLSearchParams([...new FormData(form)].filter(([, value]) => value));

  function addGroups() {
    groups.forEach((group, at) => {
      const levels = [...new Set(statements.map((statement) => statement.groups[at]))];
      levels.sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
      const options = levels.map((level) => new Option(level, level));
      const select = element("select", { name: `group${at + 1}` }, new Option("All", ""), ...options);
      form.elements.min.parentElement.before(element("label", {}, `${group} `, select));
    });
  }

  // A list for each chosen code, and an empty one for the next.
  function showCodes(asked) {
    const known = Object.keys(sourceOf(asked).flags);
    const lists = Object.entries(CODE_FILTERS).flatMap(([name, text]) =>
      [...new Set(asked.getAll(name).filter((code) => known.includes(code))), ""].map((value, at) => {
        const select = element("select", { name }, new Option(value ? "Remove" : "Choose…", ""));
        const detailed = element("optgroup", { label: "Detailed reading" });
        for (const code of known) (codes[code].detail ? detailed : select).append(new Option(codes[code].name, code));
        if (detailed.childElementCount) select.append(detailed);
        select.value = value;
        return element("label", {}, at ? `And ${text.toLowerCase()} ` : `${text} `, select);
      }),
    );
    codeFilters.replaceChildren(...lists);
  }

  // Puts filters into the form, and says which of them it could not hold.
  function fill(asked) {
    showCodes(new URLSearchParams([...asked].filter(([name, v]) => name !== "source" || Object.hasOwn(sources, v))));
    for (const field of form.querySelectorAll("[name]:not(#explorer-codes *)")) {
      const isLost = ["figure", "row"].includes(field.name) && !selection(asked);
      field.value = isLost ? "" : (asked.get(field.name) ?? "");
      if (field.selectedIndex === -1) field.selectedIndex = 0;
    }
    const held = filters();
    const isUsual = (name, value) => name === "find" || (name === "source" && value === Object.keys(sources)[0]);
    const lost = [...asked].filter(([n, v]) => v && !held.getAll(n).includes(v) && !isUsual(n, v));
    notice.textContent = `Not applied, since this view has no such filter: ${lost.map((pair) => pair.join("=")).join(", ")}.`;
    notice.hidden = !lost.length;
  }

  function showUpTo(size) {
    const asked = filters();
    const added = matches.slice(results.childElementCount, size);
    results.append(...added.map((statement) => card(statement, sourceOf(asked), asked.getAll("risk"))));
    more.hidden = results.childElementCount >= matches.length;
  }

  function show(size = PAGE_SIZE) {
    const asked = filters();
    matches = matching(asked);
    const [found, total] = [matches, statements].map((list) => list.length.toLocaleString("en"));
    const row = selection(asked);
    count.textContent =
      `${found} of ${total} statement${statements.length === 1 ? "" : "s"}` +
      (row ? `, from “${row.name}” in the figure “${figures[asked.get("figure")].title}”` : "");
    save.disabled = !matches.length;
    results.replaceChildren();
    showUpTo(size);
  }

  // Each choice is a step that Back undoes; the letters of one search make one step.
  function apply(asked, field = null) {
    rememberPlace();
    const step = field && field === typingIn ? "replaceState" : "pushState";
    typingIn = field;
    if (field) notice.hidden = true;
    else fill(asked);
    const address = new URL(location.href);
    [address.search, address.hash] = [filters(), ""];
    history[step](null, "", address);
    show();
  }

  const rememberPlace = () => history.replaceState({ size: results.childElementCount, top: scrollY }, "");

  function restore() {
    typingIn = null;
    fill(new URLSearchParams(location.search));
    show(history.state?.size || PAGE_SIZE);
    if (history.state) scrollTo({ top: history.state.top, behavior: "instant" });
  }

  form.addEventListener("input", ({ target }) => {
    const at = [...form.elements].indexOf(target);
    apply(filters(), target.tagName === "INPUT" ? target : null);
    form.elements[at].focus(); // the lists of codes were made anew
  });
  form.addEventListener("reset", (event) => {
    event.preventDefault();
    apply(new URLSearchParams());
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  more.addEventListener("click", () => {
    showUpTo(results.childElementCount + PAGE_SIZE);
    rememberPlace();
  });
  save.addEventListener("click", () => {
    const href = URL.createObjectURL(csv(matches, sourceOf(filters())));
    element("a", { href, download: "statements.csv" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
  let resting = 0;
  addEventListener("scroll", () => {
    clearTimeout(resting);
    resting = setTimeout(rememberPlace, 150);
  });
  document.addEventListener("click", ({ target }) => target.closest("a[href]") && rememberPlace());
  addEventListener("popstate", restore);
  history.scrollRestoration = "manual";
  addGroups();
  restore();
})();
