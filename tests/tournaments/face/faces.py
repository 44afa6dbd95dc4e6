"""A made-up logo and made-up sponsors."""

from io import BytesIO

from tests.helpers import BY
from tests.tournaments.photos.pictures import picture
from tournaments.domain.face.actions import add_sponsor, set_logo

MARKED_UP = "<b>#Vet</b>"


def png(width=64, height=48):
    """Those of different sizes are different images."""
    file = BytesIO(picture((width, height), "PNG"))
    file.name = "logo.png"
    return file


def give_face(event):
    set_logo(event, BY, png())
    add_sponsor(event, BY, "Bakker Bos", "www.example.org/bos?a=1&b=2", png(200))
    add_sponsor(event, BY, MARKED_UP)


def names(event):
    event.refresh_from_db()
    return [sponsor["name"] for sponsor in event.sponsors]
