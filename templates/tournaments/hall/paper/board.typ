// The board as a diagram: little ink, and numbers that fill their squares.

#import "/documents/base.typ": pawns

#let colours = pawns + (purple: rgb("#7b3fb0"), orange: rgb("#f58220"), black: rgb("#24262b"), white: luma(190))

// In `board`, one step is 100 units and the middle is at 0, 0.
#let diagram(board, size) = box(width: size, height: size, {
  let unit = size / (2 * board.radius)
  let point(at) = at.map(length => (length + board.radius) * unit)
  let colour(name) = if name == none { luma(130) } else { colours.at(name) }
  let tint(name) = colour(name).lighten(78%)
  let disc(at, radius, label, ..style) = {
    let (x, y) = point(at).map(length => length - radius * unit)
    place(dx: x, dy: y, circle(radius: radius * unit, ..style))
    place(dx: x - 10mm, dy: y, block(width: 2 * radius * unit + 20mm, height: 2 * radius * unit, {
      align(center + horizon, label)
    }))
  }
  set text(64 * unit, tracking: -3 * unit)
  for seat in board.seats {
    let lane = (paint: colour(seat.colour), thickness: 104 * unit, cap: "round")
    place(line(start: point(seat.entrance), end: point(seat.lane.last()), stroke: lane))
    for (number, at) in seat.lane.enumerate(start: 1) { disc(at, 47, str(number), fill: tint(seat.colour)) }
    let letter = text(150 * unit, weight: "bold", seat.letter)
    disc(seat.box, board.box_radius, letter, fill: tint(seat.colour), stroke: 12 * unit + colour(seat.colour))
  }
  for square in board.track {
    let number = square.name.slice(1)
    if number == "0" {
      let name = text(58 * unit, weight: "bold", square.name)
      disc(square.at, 49, name, fill: tint(square.colour), stroke: 10 * unit + colour(square.colour))
    } else {
      disc(square.at, 49, number, fill: white, stroke: 4 * unit + luma(85))
    }
  }
})
