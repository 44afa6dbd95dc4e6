// The standings, with a column for each tie-break.

#import "listing.typ": *

#let tie-breaks = data.headings.len() - 4

#listing(
  (11mm, 13mm, 1fr, 17mm, ..(data.tie_break_width * 1mm,) * tie-breaks),
  (right, right, left, right, ..(right,) * tie-breaks),
  row => (
    strong(squeezed(row.rank)),
    squeezed(str(row.number)),
    name-in(row.height, row.name),
    strong(squeezed(row.points)),
    ..row.tie_breaks.map(squeezed),
  ),
)
