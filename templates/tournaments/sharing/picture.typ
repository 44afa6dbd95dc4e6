// A result as a picture for a chat: 540 points wide, and as tall as it needs.

#import "/documents/face.typ": sponsors
#import "parts.typ": *

#show: base.with(title: data.name)
#set page(width: 540pt, height: auto, margin: 0pt, fill: cream)
#set text(size: 16pt)
#set block(spacing: 0pt)
#set par(spacing: 0pt, leading: 0.45em)

#let side = 24pt
#let least-height = 675pt

// On one line if it fits at not much less than its size, and otherwise on two.
#let snug(words) = layout(room => {
  let scale = calc.min(1, 0.99 * (room.width / calc.max(1pt, measure(words).width)))
  if scale > 0.8 { text(scale * 1em, words) } else { text(0.85em, fitted(2em, words)) }
})

// What the latest round gave, if that is shown, beside the total.
#let figures(latest, total) = {
  let longest(field) = calc.max(..data.lines.map(line => line.at(field).clusters().len()))
  let own = calc.max(longest("points"), 2.5) * 11.5pt
  if data.latest == "" { return box(width: own, total) }
  grid(columns: (calc.max(longest("latest"), 3) * 9pt, calc.max(own, 68pt)), align: right + horizon, latest, total)
}

#let entry(line) = {
  let byline = (line.remark, line.byline).filter(words => words != "").join(" · ")
  let under = if byline != none { text(12.5pt, muted, snug(byline)) }
  let tie = if line.tie != "" { text(11pt, felt, line.tie.split(" · ").join(linebreak())) }
  grid(
    columns: (36pt, 1fr, auto, auto),
    column-gutter: 9pt,
    align: (center + horizon, horizon, right + horizon, right + horizon),
    disc(line, 30pt),
    stack(spacing: 6pt, text(17.5pt, weight: "bold", snug(line.name)), ..if under != none { (under,) }),
    tie,
    figures(text(14pt, muted, line.latest), text(19pt, deep, weight: "bold", line.points)),
  )
}

#let standings = {
  let group = none
  for (index, line) in data.lines.enumerate() {
    if line.group != group {
      group = line.group
      block(width: 100%, inset: (x: 14pt, top: 12pt, bottom: 8pt), text(11pt, {
        eyebrow(group, fill: felt)
        h(1fr)
        if data.latest == "" { eyebrow(data.total_heading) } else {
          box(figures(box(eyebrow(data.latest)), box(eyebrow(data.total_heading))))
        }
      }))
    }
    block(width: 100%, inset: (left: 9pt, right: 14pt, y: 6.5pt), stroke: (top: 0.75pt + hairline), entry(line))
  }
  if data.more != "" {
    block(width: 100%, inset: 11pt, stroke: (top: 0.75pt + hairline), align(center, text(14pt, muted, data.more)))
  }
}

#let prize(prize) = block(width: 100%, fill: rgb("#e3f0e7"), radius: 12pt, inset: (x: 14pt, y: 12pt), grid(
  columns: (26pt, 1fr),
  column-gutter: 14pt,
  align: (center + horizon, horizon),
  pawn(if prize.kind == "poedelprijs" { pawns.red } else { pawns.blue }, 34pt),
  stack(
    spacing: 7pt,
    text(11.5pt, eyebrow(typed(prize.title), fill: felt)),
    text(17.5pt, weight: "bold", snug(prize.names)),
    ..if prize.players != "" { (text(12.5pt, muted, snug(prize.players)),) },
    ..if prize.reason != "" { (text(12.5pt, typed("“" + prize.reason + "”")),) },
  ),
))

#let upper-part = {
  block(width: 100%, fill: gradient.linear(rgb("#1a6249"), deep, angle: 60deg), inset: (x: side, y: 28pt), masthead(
    74pt,
    76pt,
  ))
  stripe(6pt)
  let notes = data.notes.map(note => text(12.5pt, muted, typed(note)))
  block(inset: (x: side - 6pt, top: 18pt, bottom: 16pt), stack(
    spacing: 14pt,
    ..if data.warning != "" { (warning(),) },
    ..if data.winners != () { (winners-card(),) },
    ..notes.map(pad.with(x: 6pt)),
    ..if data.lines != () { (block(width: 100%, fill: card, stroke: 1pt + hairline, radius: 12pt, standings),) },
    ..data.prizes.map(prize),
    ..data.prize_lines.map(line => pad(x: 6pt, text(14pt, typed(line)))),
  ))
}

#let lower-part = {
  if data.face.sponsors != () {
    let height = if data.face.sponsors.len() > 4 { 84pt } else { 52pt }
    block(width: 100%, fill: white, stroke: (top: 1pt + hairline), inset: 10pt, sponsors(data.face, height))
  }
  block(width: 100%, fill: deep, inset: (x: side, y: 13pt), text(13pt, pale, grid(
    columns: (1fr, auto, auto),
    column-gutter: 12pt,
    align: horizon,
    stack(spacing: 6pt, data.summary, ..if data.simulated != "" { (text(11pt, data.simulated),) }),
    text(weight: "bold", data.number),
    four-pawns(20pt),
  )))
}

#context {
  upper-part
  let used = measure(upper-part + lower-part, width: 540pt).height
  v(calc.max(0pt, least-height - used))
  lower-part
}
