// The move-log sheet: the board and the key at the top, and below them a box for each turn.

#import "paper.typ": *
#import "board.typ": diagram

#let board-size = if data.is_star { 108mm } else { 84mm }

#let fields(labels, abreast) = grid(
  columns: (1fr,) * abreast,
  rows: 6.5mm,
  column-gutter: 3mm,
  inset: (bottom: 0.8mm),
  align: bottom,
  stroke: (bottom: 0.2mm),
  ..labels,
)

#let explanation = stack(
  spacing: 1fr,
  grid(
    columns: (1fr, auto),
    align: horizon,
    text(12pt, weight: "bold", fitted(8.5mm, data.title + " · " + data.event)),
    if data.face.logo != none { pad(left: 2mm, logo(data.face, 20mm, 9mm)) },
  ),
  {
    fields(data.fields.values(), 3)
    fields(data.board.seats.map(seat => [*#seat.letter* #seat.colour_name]), 2)
  },
  data.how,
  grid(columns: 2, gutter: 1.4mm, column-gutter: 2.5mm, ..data.key.map(((line, means)) => (strong(line), means)).flatten()),
  data.squares,
)

#let first-top = text(8pt, grid(
  columns: (1fr, board-size),
  rows: board-size,
  column-gutter: 3mm,
  explanation,
  diagram(data.board, board-size),
))

#let later-top = text(12pt, weight: "bold", grid(
  columns: (auto, 1fr),
  rows: 8mm,
  column-gutter: 4mm,
  align: bottom,
  [#data.fields.round #blank #data.fields.table #blank],
  fitted(7mm, data.event),
))

#let boxes(sheet) = text(5.5pt, grid(
  columns: (1fr,) * data.columns,
  rows: (1fr,) * sheet.rows,
  inset: 0.5mm,
  stroke: (x: rule, y: faint),
  ..for row in range(sheet.rows) { range(data.columns).map(column => str(sheet.first + column * sheet.rows + row)) },
))

#sheets(sheet => grid(rows: (auto, 1fr), row-gutter: 2.5mm, if sheet.first == 1 { first-top } else { later-top }, boxes(sheet)))
