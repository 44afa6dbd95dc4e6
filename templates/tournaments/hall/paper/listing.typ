// A list that runs on over sheets, each with its title, its headings and its page number.

#import "paper.typ": *

#let heights = data.heights.pairs().map(((name, height)) => (name, height * 1mm)).to-dict()

// A name in a row that is `height` mm high.
#let name-in(height, name) = fitted(height * 1mm - 2.6mm, name)

#let top-of(section, has-logo) = {
  grid(
    columns: (1fr, auto),
    rows: heights.title,
    stack(
      spacing: 3.2mm,
      text(20pt, weight: "bold", squeezed(section.title)),
      text(10pt, fitted(6mm, data.event + " · " + data.printed_at)),
    ),
    if has-logo { pad(left: 4mm, logo(data.face, 40mm, heights.title - 2mm)) },
  )
  block(height: section.note_height * 1mm, if section.note != "" {
    text(10pt, name-in(section.note_height, section.note))
  })
}

// As content, and not as a string, a long word is hyphenated before it is made smaller.
#let heading(words) = pad(bottom: 1.5mm, {
  text(8pt, weight: "bold", hyphenate: true, fitted(heights.headings - 2mm, [#words]))
})

// `cells` gives the cells of one row.
#let listing(columns, sides, cells) = sheets(sheet => {
  set text(11pt)
  for (index, section) in sheet.sections.enumerate() {
    if index > 0 { v(heights.gap) }
    top-of(section, index == 0)
    grid(
      columns: columns,
      rows: (heights.headings, ..section.rows.map(row => row.height * 1mm)),
      inset: (x: 1.2mm),
      align: (column, row) => sides.at(column) + if row == 0 { bottom } else { horizon },
      stroke: (_, row) => (bottom: if row == 0 { rule } else { faint }),
      ..data.headings.map(heading),
      ..section.rows.map(cells).flatten(),
    )
  }
  place(bottom, {
    sponsors(data.face, heights.sponsors - 2mm)
    block(width: 100%, height: heights.foot - 2mm, align(right + bottom, text(8.5pt, sheet.number)))
  })
})
