// Cards with an entry's table in each round, cut apart along the dashed lines.

#import "paper.typ": *

#let (top-height, who-height, heading-height, margin) = (7mm, 15mm, 4.5mm, 3mm)
#let foot-height = if data.breaks == "" { 0mm } else { 8mm }
#let room = 273mm / data.high - 2 * margin - top-height - who-height - heading-height - foot-height

#let top = grid(
  columns: (1fr, auto),
  rows: 100%,
  align: horizon,
  fitted(6mm, data.event),
  if data.face.logo != none { pad(left: 2mm, logo(data.face, 24mm, top-height)) },
)

#let who(card) = grid(
  columns: (auto, 1fr),
  rows: 100%,
  align: horizon,
  pad(right: 3mm, text(26pt, weight: "bold", str(card.number))),
  {
    text(12pt, weight: "bold", fitted(if card.byline == "" { 11mm } else { 6.5mm }, card.name))
    if card.byline != "" { pad(top: 1.5mm, fitted(4.5mm, card.byline)) }
  },
)

#let route(rounds) = {
  let height = calc.min(room / rounds.len(), 14mm)
  let line(stop) = (
    squeezed[#text(12pt, weight: "bold", str(stop.round))#h(2.5mm)#stop.time],
    grid(
      columns: (auto, 1fr),
      text(17pt, weight: "bold", stop.table),
      if stop.room != "" { pad(left: 1.2mm, text(7.5pt, fitted(height - 1.5mm, stop.room))) },
    ),
    fitted(height - 1.5mm, stop.company),
    none,
  )
  grid(
    columns: (17mm, 24mm, 1fr, 12mm),
    rows: (heading-height, height),
    inset: (x: 1.2mm),
    stroke: faint,
    align: horizon,
    ..data.headings.map(heading => text(7.5pt, squeezed(heading))),
    ..rounds.map(line).flatten(),
  )
}

#sheets(cards => text(9pt, grid(
  columns: (50%, 50%),
  rows: 100% / data.high,
  ..cards.map(card => grid.cell(stroke: cut, inset: margin, grid(
    rows: (top-height, who-height, 1fr, foot-height),
    top,
    who(card),
    route(card.rounds),
    if data.breaks != "" { align(bottom, text(8pt, fitted(foot-height - 1.5mm, data.breaks))) },
  ))),
)))
