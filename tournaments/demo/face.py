"""Gives an example event a made-up logo, made-up sponsors, and information with a link."""

from io import BytesIO

from django.utils.translation import gettext as _

from tournaments.domain.events.settings import update_event
from tournaments.domain.face.actions import add_sponsor, set_logo
from tournaments.models import Event

PAWNS = ("#c0272d", "#1f5fbf", "#f2b705", "#23823f")
# Each has a trade, a name, and the colour of its image.
SPONSORS = (
    ("Bakkerij", "Het Voorbeeldje", "#9a4a12"),
    ("Garage", "De Verzonnen Zeven", "#1f5fbf"),
    ("Bloemen", "Nergenshuizen", "#a3246b"),
)


def give_face(event: Event, by: str) -> None:
    set_logo(event, by, _emblem("Dorpshuis", "De Pion", "#14503c", PAWNS))
    for trade, name, colour in SPONSORS:
        add_sponsor(event, by, f"{trade} {name}", "example.org", _emblem(trade, name, colour, (colour,)))
    add_sponsor(event, by, "Café De Bedachte Boer")
    information = _("This event and its sponsors are made up. A link in this text works: www.example.org")
    update_event(event, by, information=information)


def _emblem(above: str, name: str, ink: str, pawns: tuple[str, ...]) -> BytesIO:
    """A row of pawns in these colours, beside two lines of text."""
    # Imported here, so that a server that never gets an image does not carry it.
    from PIL import Image, ImageDraw

    image = Image.new("RGBA", (1000, 200))
    pen = ImageDraw.Draw(image)
    for place, colour in enumerate(pawns):
        middle = 60 + 60 * place
        pen.polygon([(middle, 50), (middle - 50, 180), (middle + 50, 180)], colour)
        pen.circle((middle, 55), 32, colour)
    left = 70 + 60 * len(pawns)
    pen.text((left, 25), above, ink, font_size=56)
    pen.text((left, 95), name, ink, font_size=80, stroke_width=2)
    image.save(file := BytesIO(), "PNG")
    return file
