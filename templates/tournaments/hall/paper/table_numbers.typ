// A table's number on a sheet that is folded in two, so the top half is upside down.

#import "paper.typ": *

#let strip = if data.face.sponsors == () { 0mm } else { 22mm }

#let half(number) = block(width: 100%, height: 136.5mm, inset: (top: 8mm), grid(
  columns: 1fr,
  rows: (20mm, 1fr, 14mm, strip),
  align: center + horizon,
  grid(columns: (1fr, auto, 1fr), align(left, logo(data.face, 50mm, 20mm)), text(32pt, data.table)),
  text(250pt, weight: "bold", squeezed(str(number))),
  text(14pt, fitted(10mm, data.event)),
  sponsors(data.face, strip),
))

#sheets(number => {
  rotate(180deg, half(number))
  place(line(length: 100%, stroke: cut))
  half(number)
})
