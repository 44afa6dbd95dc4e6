// A round's entries, each with its table. An individual also has a partner.

#import "listing.typ": *

#let names = data.headings.len() - 2

#listing((16mm, ..(1fr,) * names, 28mm), (right, ..(left,) * names, right), row => (
  str(row.number),
  ..row.names.map(name => name-in(row.height, name)),
  grid(
    columns: (1fr, auto),
    column-gutter: 1.5mm,
    if row.room != "" { text(8pt, name-in(row.height + 1, row.room)) },
    strong(str(row.table)),
  ),
))
