"""What the recording page needs when it lies between the players: words in the place of letters and squares."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.engine import Rules
from games.picture.layout import layout
from games.seating import COLOURS
from referee.views.recording.tapping import card_faces

QUARTER_TURN = 90


def plain_words(rules: Rules) -> dict[str, Any]:
    """The names of cards and pawns as players say them."""
    return {
        "cards": {card: name for card, name in card_faces(rules) if name},
        "colours": {colour: str(name) for colour, name in COLOURS.items()},
        "box": pgettext("pawn", "from the box"),
        "home": pgettext("pawn", "home"),
        "past": pgettext("pawn", "past home"),
        "first": pgettext("pawn", "in front"),
        "last": pgettext("pawn", "at the back"),
        "between": pgettext("pawn", "no. {place}"),
    }


def players_setup(rules: Rules, viewer: str) -> dict[str, Any]:
    """The keys are square, so for each seat they turn to the nearest edge of the phone."""
    places = layout(rules, viewer).places
    return {
        "viewer": viewer,
        "quarters": {seat: round(place.facing / QUARTER_TURN) % 4 for seat, place in places.items()},
        "texts": {
            "layDown": _("Lay the phone with its bottom edge towards {name}."),
            "undone": _("Undone: {name} plays again"),
            "notSaved": _("Perhaps not saved. Tap it there if it is missing:"),
            "allSaved": _("Every move so far is saved."),
            "accused": _("Discussion penalty for {name}."),
            "goesBack": _("The marked pawn ({colour}) goes back to its box."),
            "wentBack": _("Take the pawn ({colour}) from the marked square back to its box."),
            "noPawn": _("There is no pawn on the track to lose."),
            "otherSide": _("The other side answers on its own phone. The question is on its page."),
            "bothSides": _("Both sides answer on their own phones. The question is on their pages."),
            "linkEnded": _("Recording on this phone has ended. Look at your own page to see how to go on."),
            "confirm": _("Yes, that is right"),
            "report": _("Report this result"),
        },
    }
