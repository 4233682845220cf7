// A statement as a card, and as a row of CSV. Its text only ever reaches the page as a text node.
window.explorerCards = (() => {
  "use strict";
  const { codes, groups } = window.explorerData;

  function element(tag, properties, ...children) {
    const node = Object.assign(document.createElement(tag), properties);
    node.append(...children);
    return node;
  }

  const codeLink = (code, className = "code-name") =>
    element("a", { className, href: `codebook.html#code-${code.replaceAll("_", "-")}` }, codes[code].name);

  const kindOf = (code) => (code.startsWith("risk_") ? "risk" : code === "mitigation" ? code : "other");

  // The places count characters as Python does, which a string's own indices do not.
  function markedText({ text, hedges }, marks) {
    const letters = Array.from(text);
    const edges = [0, letters.length, ...[...hedges, ...marks].flatMap(([start, end]) => [start, end])];
    const cuts = [...new Set(edges)].sort((a, b) => a - b);
    return cuts.slice(1).flatMap((end, at) => {
      const covers = (mark) => mark[0] <= cuts[at] && end <= mark[1];
      let run = letters.slice(cuts[at], end).join("");
      if (hedges.some(covers)) run = element("mark", { className: "hedge" }, run);
      const active = marks.filter(covers);
      if (!active.length) return [run];
      const kinds = new Set(active.map(([, , code]) => kindOf(code)));
      const ending = new Set(active.filter((mark) => mark[1] === end).map(([, , code]) => code));
      return [
        element("span", { className: `evidence ${[...kinds].join(" ")}` }, run),
        ...[...ending].map((code) => codeLink(code, "code-name risk-name")),
      ];
    });
  }

  const codesOf = ({ position }, { flags }) => Object.keys(flags).filter((c) => flags[c][position] === "1");

  function card(statement, source, chosen) {
    const { id, title, link, words, position } = statement;
    const name = title.trim() || `Statement ${id}`;
    const heading = link ? element("a", { href: link, rel: "noopener noreferrer" }, name) : name;
    const named = codesOf(statement, source).filter(
      (code) => chosen.includes(code) || !(codes[code].detail || code === "any_risk"),
    );
    const facts = [
      `${words.toLocaleString("en")} word${words === 1 ? "" : "s"}`,
      ...statement.groups,
      ...named.map((code) => codeLink(code)),
    ];
    if (source.labelled.includes("1") && source.labelled[position] === "0") facts.push("not labelled");
    const marks = source.marks[position].filter(([, , c]) => codes[c].marked || chosen.includes(c));
    return element(
      "article",
      { className: "explorer-card" },
      element("h2", {}, heading),
      element("p", { className: "facts" }, ...facts.flatMap((fact) => [" · ", fact]).slice(1)),
      element("p", {}, ...markedText(statement, marks)),
    );
  }

  // As in the book's other CSV files, an apostrophe stops a spreadsheet from running a cell.
  function field(value) {
    const text = String(value);
    const isFormula = /^'*(?:[\t\r]|\s*[=+\-@])/.test(text) && !/^-[\w-]*$/.test(text);
    return `"${isFormula ? "'" : ""}${text.replaceAll('"', '""')}"`;
  }

  function csv(statements, { flags, labelled }) {
    const names = Object.keys(flags);
    const header = ["id", "title", "link", "words", ...groups.map((name) => `group_${name}`)];
    const rows = statements.map((s) => [
      ...[s.id, s.title, s.link, s.words, ...s.groups],
      labelled[s.position] === "1" ? "labels" : "classifier",
      ...names.map((code) => flags[code][s.position].replace("?", "")),
      s.text,
    ]);
    const lines = [[...header, "codes_from", ...names, "statement"], ...rows].map((row) => row.map(field));
    return new Blob(["\ufeff", ...lines.map((line) => `${line.join(",")}\r\n`)], { type: "text/csv" });
  }

  return { card, csv, element };
})();
