// Eight cards with a player's private link, cut apart along the dashed lines.

#import "/tournaments/hall/paper/paper.typ": *

#sheets(cards => grid(
  columns: (50%, 50%),
  rows: 25%,
  ..cards.map(card => grid.cell(stroke: cut, inset: 5mm, grid(
    rows: (6mm, 15mm, 1fr),
    align: horizon,
    data.title,
    text(16pt, weight: "bold", fitted(13mm, card.name)),
    grid(
      columns: (34mm, 1fr),
      column-gutter: 3mm,
      qr(card.qr, 34mm),
      stack(spacing: 3mm, data.scan, text(weight: "bold", data.keep)),
    ),
  ))),
))
