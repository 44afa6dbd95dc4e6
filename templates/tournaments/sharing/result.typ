// A result as a PDF: the winner, the prizes, the standings with the players, and every round.

#import "/documents/face.typ": sponsors
#import "parts.typ": *

#show: base.with(title: data.name + " · " + data.title)
#set text(size: 10pt)
#set par(leading: 0.5em)
#set page(
  flipped: data.columns.len() > 10,
  margin: (x: 15mm, top: 15mm, bottom: 20mm),
  footer: context text(8pt, muted, grid(
    columns: (1fr, auto),
    column-gutter: 1em,
    fitted(2.3em, (data.name, data.title, data.simulated).filter(words => words != "").join(" · ")),
    counter(page).display("1 / 1", both: true),
  )),
)
#show heading: set text(13pt, deep)
#show heading: set block(above: 1.5em, below: 0.7em)

#block(radius: 7pt, clip: true, stack(
  block(width: 100%, fill: felt, inset: 16pt, masthead(46pt, 50pt)),
  stripe(4pt),
))
#warning()
#if data.winners != () { winners-card() }
#if data.face.sponsors != () { sponsors(data.face, if data.face.sponsors.len() > 6 { 22mm } else { 13mm }) }

#let named(name, byline) = {
  strong(typed(name))
  if byline not in ("", none) {
    linebreak()
    text(8.5pt, muted, typed(byline))
  }
}

#set table(stroke: (bottom: 0.5pt + hairline, rest: none), inset: (x: 4pt, y: 5pt))

#if data.prizes != () {
  heading(data.words.prizes)
  table(
    columns: (auto, 2fr, 3fr),
    align: horizon,
    ..data
      .prizes
      .map(prize => (
        pawn(medals.at(prize.medal, default: if prize.kind == "poedelprijs" { pawns.red } else { pawns.green }), 14pt),
        pad(right: 12pt, typed(prize.title)),
        named(prize.names, (prize.players, prize.reason).filter(part => part != "").join(" · ", default: "")),
      ))
      .flatten(),
  )
}

#heading(data.title)
#for note in (data.summary, ..data.notes) { block(above: 0.6em, text(9pt, muted, typed(note))) }

#let standings(lines) = table(
  columns: (auto, 1fr, ..(auto,) * data.columns.len(), auto),
  align: (column, _) => horizon + (center, left).at(column, default: right),
  table.header(
    ..(data.words.place, data.words.name, ..data.columns, data.total_heading).map(words => table.cell(
      stroke: (bottom: 1pt + felt),
      text(8pt, muted, weight: "bold", words),
    )),
  ),
  ..lines
    .map(line => (
      table.cell(inset: 2pt, disc(line, 18pt)),
      table.cell(breakable: false, named(line.name, (line.byline, line.remark, line.tie).filter(words => words != "").join(" · "))),
      ..line.cells.map(((figure, dropped)) => pad(left: 3pt, text(9pt, muted, if dropped { strike(figure) } else { figure }))),
      strong(line.points),
    ))
    .flatten(),
)

#for group in data.lines.map(line => line.group).dedup() {
  if group != "" { heading(level: 2, text(11pt, group)) }
  standings(data.lines.filter(line => line.group == group))
}
#if data.more != "" { block(data.more) }
#block(above: 0.8em, text(8pt, muted, data.legend))

#let game((title, sides)) = grid.cell(breakable: false, stroke: (top: 0.5pt + hairline), stack(
  spacing: 4.5pt,
  text(7.5pt, muted, typed(title)),
  ..sides.map(((name, score, won)) => text(9pt, weight: if won { "bold" } else { "regular" }, grid(
    columns: (1fr, auto),
    column-gutter: 8pt,
    typed(name), score,
  ))),
))

#for (title, games) in data.parts {
  // As a header, so that a round of many pages names itself on each.
  let name = grid.header(grid.cell(colspan: 2, inset: (top: 10pt, bottom: 8pt), text(13pt, deep, weight: "bold", title)))
  grid(columns: (1fr, 1fr), column-gutter: 8mm, inset: (y: 5pt), name, ..games.map(game))
}
