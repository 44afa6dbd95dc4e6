// Score slips, cut apart along the dashed lines.

#import "paper.typ": *

#let words = data.words
#let (top-height, heading-height, foot-height, margin) = (21mm, 5mm, 6mm, 2.5mm)
#let slip-height = 273mm / data.a_sheet

#let head(slip) = {
  let title = {
    squeezed({
      text(24pt, weight: "bold")[#words.table #if slip.table == none { blank } else { str(slip.table) }]
      h(4mm)
      text(13pt, weight: "bold", if slip.round == none [#words.round #blank] else { slip.round })
    })
    v(2.5mm)
    let room = if slip.room == "" { "" } else { slip.room + " · " }
    text(9pt, fitted(6.5mm, room + data.event + " · " + data.date))
  }
  let parts = ()
  if slip.record_qr != none {
    parts.push((auto, grid(columns: (21mm, 16mm), qr(slip.record_qr, 20mm), text(8pt, fitted(16mm, words.record)))))
  }
  parts.push((1fr, title))
  if data.face.logo != none { parts.push((auto, logo(data.face, 24mm, 15mm))) }
  if slip.code != none {
    let code = align(right, stack(spacing: 2mm, text(9pt, words.desk), text(12pt, weight: "bold", box(slip.code))))
    parts.push((auto, grid(columns: 2, column-gutter: 1.5mm, code, qr(slip.desk_qr, 20mm))))
  }
  grid(columns: parts.map(array.first), column-gutter: 3mm, align: horizon, ..parts.map(array.last))
}

#let names(side, height) = {
  let gap = 1.4mm
  let players = if side.players == "" { 0mm } else { 0.33 * height }
  let each = (height - players) / calc.max(side.names.len(), 1) - gap
  let lines = side.names.map(name => text(weight: "bold", fitted(each, name)))
  if side.players != "" { lines.push(text(8pt, fitted(players - 0.8mm, side.players))) }
  align(left, stack(spacing: gap, ..lines))
}

#let score(slip) = {
  let height = (slip-height - 2 * margin - top-height - heading-height - foot-height) / slip.sides.len()
  let line(side) = (
    text(13pt, weight: "bold", stack(spacing: 1.5mm, ..side.numbers.map(number => squeezed(str(number))))),
    names(side, height),
    none,
    if data.has_one_winner { tick },
    none,
  )
  grid(
    columns: (13mm, 1fr, 24mm, 16mm, 36mm),
    rows: (heading-height, height),
    inset: (x: 1.3mm),
    stroke: rule,
    align: center + horizon,
    ..data.headings.map(heading => text(8pt, squeezed(heading))),
    ..slip.sides.map(line).flatten(),
  )
}

#let foot(slip) = align(bottom, text(8.5pt, {
  strong(slip.dealer)
  h(1fr)
  data.endings.map(ending => tick + h(1.5mm) + ending).join(h(4mm))
}))

#sheets(slips => grid(
  columns: 1fr,
  rows: slip-height,
  inset: (y: margin),
  stroke: (_, row) => if row + 1 < data.a_sheet { (bottom: cut) },
  ..slips.map(slip => grid(rows: (top-height, 1fr, foot-height), head(slip), score(slip), foot(slip))),
))
