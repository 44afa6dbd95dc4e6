// A round's tables, each with its sides two abreast.

#import "listing.typ": *

#let side(entries) = pad(y: 0.7mm, block(stroke: (left: faint), pad(y: -0.7mm, grid(
  columns: (12mm, 1fr),
  rows: entries.map(entry => entry.height * 1mm),
  inset: (x: 1mm),
  align: (right + horizon, left + horizon),
  ..entries.map(entry => (strong(squeezed(str(entry.number))), name-in(entry.height, entry.name))).flatten(),
))))

#listing((24mm, 1fr), (left, left), row => (
  {
    text(15pt, weight: "bold", squeezed(row.table))
    if row.label != "" { pad(top: 1.2mm, text(8pt, fitted(5mm, row.label))) }
  },
  grid(columns: (1fr, 1fr), ..row.sides.map(side)),
))
