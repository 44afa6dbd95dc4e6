// What all printouts share. They are black on white, and lines carry the layout.

#import "/documents/base.typ": *
#import "/documents/face.typ": logo, sponsors

#let rule = 0.3mm + black
#let faint = 0.2mm + luma(110)
#let cut = (paint: luma(90), thickness: 0.2mm, dash: "dashed")

#let blank = box(width: 16mm, stroke: (bottom: rule))
#let tick = box(width: 4mm, height: 4mm, stroke: rule, baseline: 0.9mm)

// One line, made smaller if it is too wide.
#let squeezed(body) = layout(room => {
  let width = measure(body).width
  text(text.size * if width > room.width { 0.99 * (room.width / width) } else { 1 }, box(body))
})

// A page for each of `data.sheets`, of which `draw` fills 186 × 273 mm.
#let sheets(draw) = base(title: data.title + " · " + data.event, {
  set page(margin: 12mm)
  set text(fill: black, size: 10pt)
  set par(leading: 0.42em, spacing: 0pt)
  set block(spacing: 0pt)
  for sheet in data.sheets {
    page(block(width: 100%, height: 100%, breakable: false, draw(sheet)))
  }
})
