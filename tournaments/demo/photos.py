"""Draws a made-up photo of a signed slip, for the example."""

from io import BytesIO

from django.utils.translation import gettext as _

from tournaments.models import Table
from tournaments.ranking import Slip

INK = "#1f3f8f"


def slip_photo(table: Table, slip: Slip) -> BytesIO:
    # Imported here, so that a server that never gets a photo does not carry it.
    from PIL import Image, ImageDraw

    paper = Image.new("RGBA", (640, 440), "#fffdf5")
    pen = ImageDraw.Draw(paper)
    pen.text((30, 24), str(table), "black", font_size=36)
    for row, side in enumerate(table.sides):
        top = 100 + 140 * row
        pen.text((30, top), f"{side.key}  {side.name}"[:32], "black", font_size=26)
        pen.line([(40 + 22 * step, top + 70 + (step * step + 5 * row) % 7 * 5) for step in range(12)], INK, 3, "curve")
        pen.rectangle((510, top, 610, top + 100), outline="black", width=2)
        pen.text((560, top + 50), str(slip.pawns.get(side.key, "-")), INK, anchor="mm", font_size=72)
    pen.text((30, 396), _("A simulated photo"), "gray", font_size=22)
    paper = paper.rotate(4, Image.Resampling.BICUBIC, expand=True)
    photo = Image.new("RGB", (760, 640), "#8a6a48")
    photo.paste(paper, (45, 75), paper)
    photo.save(file := BytesIO(), "JPEG")
    return file
