// What the picture and the PDF of a result share. Sizes follow the size of the text.

#import "/documents/base.typ": *
#import "/documents/face.typ": logo

#let deep = rgb("#0d3a2b")
#let pale = rgb("#cfe6d8")
#let card = rgb("#fffefb")
#let medals = (first: pawns.yellow, second: rgb("#d3d6da"), third: rgb("#e5b48a"))

#let pawn(fill, height) = image(
  bytes(
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='4 2 16 24'><path fill='"
      + fill.to-hex()
      + "' d='M12 2a5 5 0 0 0-2.9 9.1C8.6 15.5 6.8 19.5 4.5 23v3h15v-3c-2.3-3.5-4.1-7.5-4.6-11.9A5 5 0 0 0 12 2z'/></svg>",
  ),
  format: "svg",
  height: height,
)

#let four-pawns(height) = stack(dir: ltr, spacing: 0.1 * height, ..pawns.values().map(fill => pawn(fill, height)))

// A cup with a pawn on it.
#let cup(height) = image(
  bytes(
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 64 64'>"
      + "<path d='M16 11H5v6c0 9 6 14 15 15M48 11h11v6c0 9-6 14-15 15' fill='none' stroke='#d99a00' stroke-width='4'/>"
      + "<path d='M28 38h8v9l6 5H22l6-5z' fill='#d99a00'/>"
      + "<path d='M14 4h36v16c0 13-8 21-18 21s-18-8-18-21z' fill='#f2b705'/>"
      + "<path d='M18 8h4v13c0 5 1 9 4 13-5-2-8-7-8-14z' fill='#fbdc6e'/>"
      + "<rect x='17' y='52' width='30' height='9' rx='2' fill='#14503c'/>"
      + "<rect x='25' y='55' width='14' height='3' rx='1' fill='#f2b705'/>"
      + "<path transform='translate(22.400 8.500) scale(.85)' fill='#fffefb' d='M12 2a5 5 0 0 0-2.9 9.1C8.6 15.5 6.8 19.5 4.5 23v3h15v-3c-2.3-3.5-4.1-7.5-4.6-11.9A5 5 0 0 0 12 2z'/>"
      + "</svg>",
  ),
  format: "svg",
  height: height,
)

// A place, on a medal's colour if it has one.
#let disc(line, size) = box(
  width: size,
  height: size,
  radius: 50%,
  fill: medals.at(line.medal, default: none),
  align(center + horizon, box(text(weight: "bold", size: if line.place.len() > 3 { 0.7em } else { 1em }, line.place))),
)

#let eyebrow(words, fill: muted) = text(weight: "bold", tracking: 0.08em, fill: fill, upper(words))

// The name, the date and the logo, for a background of felt.
#let masthead(name-height, logo-size) = grid(
  columns: if data.face.logo == none { (1fr,) } else { (1fr, auto) },
  column-gutter: 1em,
  align: horizon,
  stack(
    spacing: 0.8em,
    eyebrow(data.title, fill: pawns.yellow),
    {
      set text(size: 2.1em, weight: "bold", fill: white)
      set par(leading: 0.42em)
      fitted(name-height, data.name)
    },
    ..if data.dateline != "" { (text(size: 0.92em, fill: pale, typed(data.dateline)),) },
  ),
  ..if data.face.logo != none {
    (box(fill: white, radius: 0.6em, inset: 0.5em, logo(data.face, 1.35 * logo-size, logo-size)),)
  },
)

#let winners-card() = block(
  width: 100%,
  fill: gradient.linear(rgb("#fff9e3"), rgb("#fdedb8"), angle: 20deg),
  stroke: 0.14em + pawns.yellow,
  radius: 0.9em,
  inset: 1.1em,
  breakable: false,
  grid(
    columns: (auto, 1fr),
    column-gutter: 1.1em,
    align: horizon,
    if data.is_final { cup(5.6em) } else { pad(x: 0.8em, pawn(pawns.yellow, 4.4em)) },
    stack(
      spacing: 0.7em,
      text(size: 0.85em, eyebrow(data.winners_title, fill: rgb("#7a5800"))),
      ..data
        .winners
        .map(winner => (
          {
            set text(size: if data.winners.len() == 1 { 1.9em } else { 1.45em }, weight: "bold", fill: deep)
            set par(leading: 0.42em)
            fitted(2em, winner.name)
          },
          ..if winner.byline != "" { (fitted(2.3em, winner.byline),) },
        ))
        .flatten(),
      ..if data.winners_total != "" {
        let tie = data.winners.first().tie
        (text(weight: "bold", fill: felt, data.winners_total) + if tie != "" { text(0.75em, muted)[ · #tie] },)
      },
    ),
  ),
)

#let warning() = if data.warning != "" {
  block(width: 100%, fill: rgb("#fbe7e5"), inset: 0.7em, radius: 0.5em, text(weight: "bold", rgb("#8d1a1f"), data.warning))
}
