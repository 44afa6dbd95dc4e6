// A certificate, with a line to sign on.

#import "paper.typ": *

#let pawn(colour) = box(image(width: 19mm, bytes(
  "<svg xmlns='http://www.w3.org/2000/svg' viewBox='2 0 20 28'><path fill='" + colour.to-hex() + "' d='M12 2a5 5 0 0 0-2.9 9.1C8.6 15.5 6.8 19.5 4.5 23v3h15v-3c-2.3-3.5-4.1-7.5-4.6-11.9A5 5 0 0 0 12 2z'/></svg>",
)))

#let emblem = if data.face.logo == none { pawns.values().map(pawn).join() } else { logo(data.face, 90mm, 34mm) }

#let certificate(sheet) = stack(
  1.5fr,
  emblem,
  1fr,
  text(22pt, tracking: 0.25em, upper(data.kind)),
  1fr,
  text(40pt, weight: "bold", fill: felt, fitted(30mm, sheet.prize)),
  if sheet.earned_by != "" { pad(top: 6mm, fitted(12mm, sheet.earned_by)) },
  1fr,
  text(30pt, weight: "bold", fitted(36mm, sheet.name)),
  if sheet.byline != "" { pad(top: 7mm, fitted(18mm, sheet.byline)) },
  if sheet.reason != "" { pad(top: 5mm, text(13pt, fitted(16mm, sheet.reason))) },
  if sheet.remark != "" { pad(top: 5mm, text(10pt, sheet.remark)) },
  1fr,
  strong(fitted(12mm, data.event)),
  4mm,
  fitted(11mm, data.dateline),
  1fr,
  16mm,
  block(width: 80mm, stroke: (top: rule), inset: (top: 2.5mm), text(11pt, data.signature)),
  1fr,
  if data.face.sponsors != () { pad(bottom: 6mm, sponsors(data.face, 20mm)) },
)

#let frame(thickness, inset, body) = block(width: 100%, height: 100%, stroke: thickness + felt, inset: inset, body)

#sheets(sheet => pad(1mm, frame(1mm, 1.6mm, frame(0.4mm, (x: 12mm), {
  set text(16pt)
  set par(leading: 0.55em)
  align(center, certificate(sheet))
}))))
