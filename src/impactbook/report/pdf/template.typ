// The look of book.pdf. book.py defines `fonts` before this, and markup.py calls the functions.
#let dark = rgb("#0b4a78")
#let grey = rgb("#555555")
#let current-part = state("part", "")
#let part(name) = { pagebreak(weak: true); current-part.update(name) }

#let book(title, authors, body) = {
  set document(title: title, author: authors, date: none)
  set text(font: fonts, size: 10.5pt, lang: "en")
  set par(justify: true, leading: 0.6em, spacing: 0.95em)
  set page(paper: "a4", margin: (x: 2.2cm, y: 2.1cm), footer: context if here().page() > 1 {
    set text(size: 8pt, fill: grey)
    set par(justify: false)
    grid(columns: (1fr, auto), column-gutter: 2em, title, counter(page).display())
  })
  show link: set text(fill: dark)
  show raw: set text(font: ("DejaVu Sans Mono", ..fonts))
  // A hash or a column's name has no spaces to break at.
  show raw.where(block: false): it => { show regex("[0-9a-f]{16}|[_/]"): piece => piece + sym.zws; it }
  show raw.where(block: true): block.with(fill: luma(245), inset: 7pt, width: 100%)
  show raw.where(block: true): set par(justify: false)
  show heading: set text(fill: dark, hyphenate: false)
  show heading: set par(justify: false)
  show heading: set block(above: 1.5em, below: 0.8em)
  show heading.where(level: 1): set text(size: 19pt)
  show heading.where(level: 2): set text(size: 13pt)
  show heading.where(level: 3): set text(size: 11pt)
  show heading.where(level: 1): it => {
    context text(size: 9pt, weight: "regular", fill: grey, current-part.get())
    block(above: 0.5em, it.body)
  }
  body
}

#let answer(body) = block(width: 100%, fill: rgb("#eef3f8"), stroke: (left: 2.5pt + dark), inset: 9pt, body)
#let quotation(body) = block(breakable: false, inset: (left: 12pt, y: 2pt), stroke: (left: 1pt + luma(190)), {
  set par(spacing: 0.7em, justify: false)
  text(size: 9.5pt, body)
})
#let entry(body) = { set par(hanging-indent: 1.5em, justify: false); block(body) }
#let term(body) = block(sticky: true, below: 0.6em, strong(body))
#let aside(body) = text(size: 0.92em, fill: grey, body)
#let slug(kind, name) = [#text(fill: dark)[#kind #raw(name).] ]
#let exhibit(body) = block(breakable: false, width: 100%, above: 1.3em, below: 1.5em, text(size: 9pt, body))
#let heading-of-table(body) = block(sticky: true, breakable: false, above: 1.5em, below: 0.7em, text(size: 9pt, body))

#let picture(file, width, alt) = layout(room => {
  let natural = measure(image(file, width: width))
  let scale = calc.min(1, room.width / natural.width, 21cm / natural.height)
  align(center, image(file, width: natural.width * scale, alt: alt))
})

#let ruled(widths, sides, ..cells) = {
  set text(size: 8.5pt)
  set par(justify: false, leading: 0.4em)
  set table.cell(breakable: false)
  let (count, cells) = (widths.len(), cells.pos())
  block(below: 1.6em, breakable: cells.len() > 10 * count, table(
    columns: widths,
    align: (x, y) => sides.at(x) + if y == 0 { bottom } else { top },
    inset: (x: 0.4em, y: 0.4em),
    stroke: (_, y) => (bottom: if y == 0 { 0.6pt } else { 0.3pt + luma(205) }, top: if y == 0 { 0.8pt }),
    table.header(..cells.slice(0, count).map(strong)),
    ..cells.slice(count),
  ))
}

#let contents() = {
  pagebreak(weak: true)
  text(size: 19pt, weight: "bold", fill: dark)[Contents]
  outline(title: none, depth: 1)
}

// The largest size at which it all fits on the one page.
#let summary(title: "", byline: "", abstract: [], figures: (), lists: (), citation: "") = layout(room => {
  let listed(name, items) = {
    block(sticky: true, above: 1em, below: 0.6em, text(weight: "bold", fill: dark, size: 1.1em, name))
    list(..items)
  }
  let sheet(size) = block(width: room.width, {
    set text(size: size)
    set par(justify: false, leading: 0.5em)
    block(below: 0.8em, text(size: 2.1em, weight: "bold", fill: dark, title))
    text(fill: grey, byline)
    answer(abstract)
    if figures.len() > 0 {
      let share = if figures.len() == 1 { 66% * (size / 10.5pt) } else { 1fr }
      align(center, grid(columns: (share,) * figures.len(), column-gutter: 1.2em, align: left,
        ..figures.map(each => text(size: 0.8em, each))))
    }
    for (name, items) in lists {
      listed(name, items)
    }
    block(above: 1.2em, text(size: 0.85em, fill: grey)[The full report gives the intervals and methods. Cite as: #citation])
  })
  let sizes = range(21, 11, step: -1).map(half => half * 0.5pt)
  sheet(sizes.find(size => size == sizes.last() or measure(sheet(size)).height <= room.height))
})
