// What every page does for a reader: shows the searched word, explains numbers, steadies tables.
(() => {
  "use strict";

  function markSearchedWords() {
    const query = new URLSearchParams(location.search).get("find");
    const section = query && document.getElementById(location.hash.slice(1));
    if (!section) return;
    const terms = window.bookSearch.termsOf(query);
    const walker = document.createTreeWalker(section, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts) {
      if (text.parentElement.closest("details.code, details.cite, .exhibit-links, script, style")) continue;
      const parts = window.bookSearch.marked(text.data, terms);
      if (parts.length > 1) text.replaceWith(...parts);
    }
    const marks = [...section.querySelectorAll("mark.found")];
    const first = marks.find((mark) => mark.closest("section, figure") === section) ?? marks[0];
    first?.closest("details")?.setAttribute("open", "");
    if (performance.getEntriesByType("navigation")[0]?.type !== "navigate") return; // keep the place
    // After the browser's own jump to the section, which pictures delay.
    const show = () => first?.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
    show();
    addEventListener("load", () => requestAnimationFrame(show));
  }

  function explainNumbers() {
    const tip = Object.assign(document.createElement("div"), { id: "number-tip", hidden: true });
    tip.setAttribute("role", "tooltip");
    document.body.append(tip);
    let explained = null;
    let leaving = 0;

    function hide() {
      tip.hidden = true;
      explained?.removeAttribute("aria-describedby");
    }

    function show(number) {
      clearTimeout(leaving);
      hide();
      explained = number;
      number.setAttribute("aria-describedby", tip.id);
      const [key, ...facts] = number.dataset.about.split("\n");
      const line = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
      tip.replaceChildren(line("code", key), ...facts.map((fact) => line("div", fact)));
      tip.hidden = false;
      tip.style.left = "0";
      const box = number.getBoundingClientRect();
      const farthest = document.documentElement.clientWidth - tip.offsetWidth - 8;
      const fitsBelow = box.bottom + tip.offsetHeight + 8 < innerHeight;
      tip.style.left = `${Math.max(8, Math.min(box.left, farthest))}px`;
      tip.style.top = `${scrollY + (fitsBelow ? box.bottom + 4 : box.top - tip.offsetHeight - 4)}px`;
    }

    // A moment's delay lets the pointer reach the tip, to copy the key.
    const leave = (event) => {
      if (event.pointerType === "mouse") leaving = setTimeout(hide, 250);
    };
    for (const number of document.querySelectorAll("article data[title]")) {
      number.dataset.about = number.title;
      number.removeAttribute("title");
      number.tabIndex = 0;
      for (const name of ["pointerenter", "focus", "click"]) number.addEventListener(name, () => show(number));
      number.addEventListener("pointerleave", leave);
    }
    tip.addEventListener("pointerenter", () => clearTimeout(leaving));
    tip.addEventListener("pointerleave", leave);
    for (const name of ["pointerdown", "focusin"]) {
      document.addEventListener(name, ({ target }) => target.closest("data, #number-tip") || hide());
    }
    document.addEventListener("keydown", ({ key }) => key === "Escape" && hide());
  }

  // The columns before the numbers name a row. If they would fill the box, the most telling stays.
  function pinRowNames() {
    for (const table of document.querySelectorAll(".pst-scrollable-table-container > table")) {
      const rows = [...table.rows];
      const header = [...(rows[0]?.cells ?? [])];
      const hasNumbers = header.at(-1)?.matches(".text-right");
      let naming = header.filter((cell, at) => !at || (hasNumbers && !cell.matches(".text-right")));
      if (naming.reduce((sum, cell) => sum + cell.offsetWidth, 0) > 0.55 * table.parentElement.clientWidth) {
        const variety = ({ cellIndex }) => new Set(rows.map((row) => row.cells[cellIndex]?.textContent)).size;
        naming = naming.sort((a, b) => variety(b) - variety(a)).slice(0, 1);
      }
      for (const cell of table.querySelectorAll(".pinned")) cell.classList.remove("pinned");
      for (const cell of table.querySelectorAll("th")) cell.style.left = "";
      let left = 0;
      for (const { cellIndex, offsetWidth } of naming) {
        for (const cell of rows.map((row) => row.cells[cellIndex]).filter(Boolean)) {
          cell.classList.add("pinned");
          cell.style.left = `${left}px`;
        }
        left += offsetWidth;
      }
    }
  }

  function closeDrawersOnChoice() {
    for (const drawer of document.querySelectorAll("dialog[id$=sidebar-modal]")) {
      drawer.addEventListener("click", ({ target }) => target.closest("a[href]") && drawer.close());
    }
  }

  markSearchedWords();
  explainNumbers();
  closeDrawersOnChoice();
  pinRowNames();
  addEventListener("resize", pinRowNames);
  document.addEventListener("toggle", pinRowNames, true); // a folded table has no size
})();
