// The picture beside a link to an event. Some chats cut a square out of the middle, so all is centred.

#import "/documents/base.typ": *
#import "/documents/face.typ": logo, sponsors

#show: base.with(title: data.title)
#set page(width: 1200pt, height: 630pt, margin: 0pt, fill: white)
#set par(leading: 0.45em)

#let (has-logo, has-sponsors) = (data.face.logo != none, data.face.sponsors != ())
#let centred(body, ..options) = grid.cell(align: center + horizon, inset: (x: 50pt), ..options, body)

#grid(
  columns: 100%,
  rows: (if has-logo { 190pt } else { 0pt }, 1fr, 14pt, if has-sponsors { 130pt } else { 0pt }),
  centred(logo(data.face, 600pt, 140pt)),
  centred(fill: felt, {
    set text(fill: white)
    stack(
      spacing: 38pt,
      text(88pt, weight: "bold", fitted(if has-logo { 140pt } else { 260pt }, data.title)),
      text(40pt, fitted(66pt, data.dateline)),
    )
  }),
  stripe(14pt),
  centred(sponsors(data.face, 110pt)),
)
