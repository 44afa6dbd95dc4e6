// An event's logo and sponsors. `face` is what `face_data` from `tournaments.domain.face` gives.

#import "/documents/base.typ": fitted

// A picture as large as fits, in a box of no more than its own size.
#let within(path, width, height, alt: none) = context {
  let own = measure(image(path))
  box(image(path, width: own.width * calc.min(width / own.width, height / own.height), alt: alt))
}

// The logo, or nothing.
#let logo(face, width, height) = if face.logo != none { within(face.logo, width, height) }

// All sponsors in a strip of the width on offer and `height`, or nothing. One without an image is named.
#let sponsors(face, height) = if face.sponsors != () {
  layout(room => {
    let count = face.sponsors.len()
    let cell(rows) = (width: room.width / calc.ceil(count / rows), height: height / rows)
    // As many rows as make a logo of the usual shape largest.
    let rows = range(1, count + 1).sorted(key: rows => -calc.min(cell(rows).width / 2.5, cell(rows).height)).first()
    let (width, height) = cell(rows)
    width = calc.min(width, 4 * height)
    let gap = 0.16 * height
    let shown(sponsor) = if sponsor.image != none {
      within(sponsor.image, width - 2 * gap, height - gap, alt: sponsor.name)
    } else {
      set text(size: 0.3 * height, weight: "bold")
      set par(leading: 0.4em)
      block(width: width - 2 * gap, fitted(height - gap, sponsor.name))
    }
    let line(sponsors) = grid(
      columns: (width,) * sponsors.len(), rows: height, align: center + horizon, ..sponsors.map(shown),
    )
    block(width: 100%, align(center, stack(..face.sponsors.chunks(calc.ceil(count / rows)).map(line))))
  })
}
