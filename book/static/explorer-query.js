// Which statements fit the explorer's filters, and in what order.
window.explorerQuery = (() => {
  "use strict";
  const { statements, sources, figures } = window.explorerData;

  // Accents, apostrophes, dashes and TeX's braces are typed in many ways, so none of them counts.
  const folded = (text) =>
    text
      .normalize("NFKD")
      .replace(/\\['"`^~]|[\p{M}'’‘ʼ`{}]/gu, "")
      .replace(/[\p{P}\p{Sm}\s$^]+/gu, " ")
      .toLowerCase()
      .trim();

  statements.forEach((statement, position) => {
    statement.position = position;
    statement.foldedTitle = folded(statement.title);
  });
  const searchable = (s) => (s.searchable ??= `${s.foldedTitle} | ${folded(s.id)} | ${folded(s.text)}`);

  // Words in quotation marks must stand together.
  const termsOf = (text) =>
    [...text.matchAll(/["“„]([^"“”]+)["”“]|[^\s"“”]+/g)]
      .flatMap(([word, phrase]) => (phrase ? folded(phrase) : folded(word).split(" ")))
      .filter(Boolean);

  function closeness(statement, whole, terms) {
    const title = ` ${statement.foldedTitle} `;
    return [
      statement.foldedTitle === whole || folded(statement.id) === whole,
      title.includes(` ${whole} `),
      terms.every((term) => title.includes(` ${term}`)),
      ` ${searchable(statement)} `.includes(` ${whole} `),
      true,
    ].indexOf(true);
  }

  const selection = (asked) =>
    Object.hasOwn(figures, asked.get("figure"))
      ? figures[asked.get("figure")].rows[Number(asked.get("row")) - 1]
      : undefined;

  const isMember = ({ members }, position) =>
    parseInt(members[position >> 2], 16) & (8 >> (position & 3));

  const sourceOf = (asked) => sources[asked.get("source")] ?? Object.values(sources)[0];

  // `asked` holds only valid filters, as the form gives them.
  function matching(asked) {
    const { flags } = sourceOf(asked);
    const [text, row] = [asked.get("text") ?? "", selection(asked)];
    const terms = termsOf(text);
    const tests = [
      ...asked.getAll("risk").map((code) => (s) => flags[code][s.position] === "1"),
      ...asked.getAll("without").map((code) => (s) => flags[code][s.position] === "0"),
      (s) => s.groups.every((level, at) => level === (asked.get(`group${at + 1}`) ?? level)),
      (s) => s.words >= Number(asked.get("min") ?? 0) && s.words <= Number(asked.get("max") ?? Infinity),
      (s) => !row || isMember(row, s.position),
      (s) => terms.every((term) => searchable(s).includes(term)),
      (s) => terms.length || `${s.title} ${s.text}`.includes(text.trim()), // only punctuation
    ];
    const found = statements.filter((statement) => tests.every((test) => test(statement)));
    const sign = { longest: -1, shortest: 1 }[asked.get("order")];
    if (sign) return found.sort((a, b) => sign * (a.words - b.words));
    if (!terms.length) return found;
    const ranks = new Map(found.map((s) => [s, closeness(s, folded(text), terms)]));
    return found.sort((a, b) => ranks.get(a) - ranks.get(b));
  }

  return { matching, selection, sourceOf };
})();
