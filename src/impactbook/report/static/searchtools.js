// Takes the place of Sphinx's search, which ranks whole pages and cannot quote them from disk.
// The entries come from search.py, and the stemmer and stop words from Sphinx's language_data.js.
window.bookSearch = (() => {
  "use strict";
  const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:\.\d+)?/gu;
  const [K1, B, TITLE_WEIGHT, CHAPTER_WEIGHT] = [1.2, 0.6, 3, 1.5]; // BM25, with fields
  const SNIPPET_CHARACTERS = 220;
  const stems = new Map();

  function stem(word) {
    if (!stems.has(word)) {
      const plain = word.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
      stems.set(word, new Stemmer().stemWord(plain));
    }
    return stems.get(word);
  }

  function termsOf(query) {
    const words = query.match(WORD) ?? [];
    const telling = words.filter((word) => !stopwords.includes(word.toLowerCase()));
    return [...new Set((telling.length ? telling : words).map(stem))];
  }

  // A long term also matches the start of a word. Chinese has no spaces to find words by.
  const fits = (word, term) =>
    word === term ||
    (term.length > 4 && word.startsWith(term)) ||
    (/\p{Script=Han}/u.test(term) && word.includes(term));

  const hits = (text, terms) =>
    [...text.matchAll(WORD)].filter(([word]) => terms.some((term) => fits(stem(word), term)));

  function marked(text, terms) {
    const parts = [];
    let end = 0;
    for (const hit of hits(text, terms)) {
      const mark = Object.assign(document.createElement("mark"), { className: "found" });
      mark.append(hit[0]);
      parts.push(text.slice(end, hit.index), mark);
      end = hit.index + hit[0].length;
    }
    return [...parts, text.slice(end)];
  }

  function ranked(terms) {
    const entries = window.searchEntries;
    const usual = entries.reduce((sum, entry) => sum + entry.text.length, 0) / entries.length;
    const counts = entries.map(({ text, title, chapter }) =>
      terms.map((term) => {
        const [inText, inTitle, inChapter] = [text, title, chapter].map((t) => hits(t, [term]).length);
        const own = inText / (1 - B + (B * text.length) / usual) + TITLE_WEIGHT * inTitle;
        return { own, all: own + CHAPTER_WEIGHT * inChapter };
      }),
    );
    const rarity = terms.map((_, at) =>
      Math.log(1 + entries.length / (1 + counts.filter((each) => each[at].all).length)),
    );
    const scored = entries.map((entry, at) => ({
      entry,
      found: counts[at].some(({ own }) => own) ? counts[at].filter(({ all }) => all).length : 0,
      score:
        entry.weight * counts[at].reduce((sum, { all }, t) => sum + (rarity[t] * all) / (all + K1), 0),
    }));
    const most = Math.max(1, ...scored.map(({ found }) => found));
    const best = scored.filter(({ found }) => found === most).sort((a, b) => b.score - a.score);
    return { entries: best.map(({ entry }) => entry), hasAll: most === terms.length };
  }

  function snippet(text, terms) {
    const at = hits(text, terms)[0]?.index ?? 0;
    const start = at < 70 ? 0 : Math.min(at, text.indexOf(" ", at - 70) + 1 || at);
    const end = text.indexOf(" ", start + SNIPPET_CHARACTERS);
    return `${start ? "… " : ""}${end < 0 ? text.slice(start) : `${text.slice(start, end)} …`}`;
  }

  function element(tag, properties, ...children) {
    const node = Object.assign(document.createElement(tag), properties);
    node.append(...children);
    return node;
  }

  function showResults(place) {
    const query = (new URLSearchParams(location.search).get("q") ?? "").trim();
    if (!query) return;
    for (const field of document.querySelectorAll("input[name=q]")) field.value = query;
    const terms = termsOf(query);
    const { entries, hasAll } = ranked(terms);
    const items = entries.map(({ page, id, chapter, title, text }) => {
      const href = `${page}?${new URLSearchParams({ find: query })}#${id}`;
      const name = title && title !== chapter ? `${chapter} › ${title}` : chapter;
      const quoted = element("p", { className: "context" }, ...marked(snippet(text, terms), terms));
      return element("li", {}, element("a", { href }, name), quoted);
    });
    const count = `${items.length || "No"} section${items.length === 1 ? "" : "s"}`;
    const scope = hasAll || !items.length ? "" : ", each with only some of the words";
    place.append(element("p", { role: "status" }, `${count} found for “${query}”${scope}.`));
    if (window.searchEntries.some(({ page }) => page === "book/explorer.html")) {
      const href = `book/explorer.html?${new URLSearchParams({ text: query })}`;
      place.lastChild.append(" ", element("a", { href }, "Search the statements instead"), ".");
    }
    place.append(element("ul", { className: "search" }, ...items));
  }

  document.addEventListener("DOMContentLoaded", () => {
    const place = document.getElementById("search-results");
    if (place) showResults(place);
  });
  return { termsOf, marked };
})();
