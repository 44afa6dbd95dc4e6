// Eight cards with a private code, cut apart along the dashed lines.

#import "paper.typ": *

// A card has room for three sponsors, so more of them take turns.
#let turns = data.face.sponsors.chunks(3)
#let strip = if turns == () { 0mm } else { 8mm }
#let who-height = 23mm - strip / 2

#let heading = grid(
  columns: (1fr, auto),
  rows: 100%,
  align: horizon,
  fitted(6mm, data.heading),
  if data.face.logo != none { pad(left: 2mm, logo(data.face, 24mm, 8mm)) },
)

#let who(card) = {
  let room = who-height - 4mm
  let name-height = if card.byline == "" { room } else if card.number == none { 0.3 * room } else { 0.58 * room }
  let names = {
    text(if card.number == none { 16pt } else { 12pt }, weight: "bold", fitted(name-height, card.name))
    if card.byline != "" {
      v(1.8mm)
      fitted(room - name-height, card.byline)
    }
  }
  let number = if card.number != none { pad(right: 3mm, text(26pt, weight: "bold", str(card.number))) }
  grid(columns: (auto, 1fr), rows: 100%, align: horizon, number, names)
}

#let way-in(card) = grid(
  columns: (28mm, 1fr),
  column-gutter: 2.5mm,
  align: horizon,
  qr(card.qr, 28mm),
  stack(
    spacing: 1.4mm,
    fitted(9mm, data.scan),
    text(weight: "bold", fitted(5.5mm, data.where_to_type)),
    pad(y: 1.3mm, text(16pt, weight: "bold", squeezed(card.code))),
    squeezed(data.keep),
  ),
)

#let cards-before = counter("cards")
#let sponsors-in-turn = if turns != () {
  context sponsors((sponsors: turns.at(calc.rem(cards-before.get().first(), turns.len()))), strip - 1mm)
  cards-before.step()
}

#sheets(cards => text(8.5pt, grid(
  columns: (50%, 50%),
  rows: 25%,
  ..cards.map(card => grid.cell(stroke: cut, inset: (x: 4mm, y: 2.5mm), grid(
    rows: (8mm, who-height, 1fr, strip),
    align: horizon,
    heading,
    who(card),
    way-in(card),
    sponsors-in-turn,
  ))),
)))
