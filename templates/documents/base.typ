// What every layout shares. A string from `data` is always shown as text: never pass one to `eval`.

#let data = json(bytes(sys.inputs.data))

#let ink = rgb("#20261f")
#let muted = rgb("#565e54")
#let cream = rgb("#faf5ea")
#let hairline = rgb("#e0d7c3")
#let felt = rgb("#14503c")
#let pawns = (red: rgb("#c0272d"), blue: rgb("#1f5fbf"), yellow: rgb("#f2b705"), green: rgb("#23823f"))

// Starts a layout: `#show: base.with(title: data.title)`.
#let base(title: none, body) = {
  set document(title: title)
  set text(
    font: ("Noto Sans", "Noto Color Emoji", "Noto Sans Symbols2"),
    lang: sys.inputs.language,
    size: 11pt,
    fill: ink,
    ligatures: false,
  )
  set page(paper: "a4", margin: 15mm)
  body
}

// Shows a user's text. A long word moves to the next line whole, and breaks only if no line can hold it.
#let typed(words) = {
  show regex("\S{22,}"): word => box(word.text.clusters().map(box).join())
  words
}

// Shows `body` as large as fits the width on offer and `height`, and at most at the present size.
#let fitted(height, body) = layout(room => {
  let size = text.size
  let words = if type(body) == str { body.split().filter(word => word.clusters().len() < 22) } else { () }
  let fits(size) = (
    measure(text(size, typed(body)), width: room.width).height <= height.to-absolute()
      and words.all(word => measure(text(size, word)).width <= room.width)
  )
  while size > 3pt and not fits(size) { size *= 0.9 }
  text(size, typed(body))
})

#let qr(svg, size) = image(bytes(svg), format: "svg", width: size, height: size)

#let stripe(height) = grid(columns: (1fr,) * 4, rows: height, ..pawns.values().map(fill => grid.cell(fill: fill)[]))
