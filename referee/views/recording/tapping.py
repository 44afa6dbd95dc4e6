"""What the scripts that let somebody tap on a board are told about it."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.engine import Rules
from games.seating import Seating
from referee.domain.recording.choices import JOKER, SEVEN


def card_faces(rules: Rules) -> list[tuple[str, str]]:
    """Each card, with what players call it where that is not its letter in a log."""
    if JOKER in rules.cards:
        names = {"A": "1/11", "J": pgettext("card", "swap"), "Q": "12", "K": "13", JOKER: pgettext("card", "joker")}
    else:
        names = {
            "A": pgettext("card", "ace"),
            "J": pgettext("card", "jack"),
            "Q": pgettext("card", "queen"),
            "K": pgettext("card", "king"),
        }
    return [(card, names.get(card, "")) for card in rules.cards]


def board_facts(rules: Rules, seating: Seating) -> dict[str, Any]:
    """The board's shape, and a first guess at each card's move. Nothing here decides what is allowed."""
    board = rules.board
    guesses = {card: powers.steps[-1] for card, powers in rules.powers.items() if powers.steps and card != JOKER}
    return {
        "track": board.track,
        "starts": board.starts,
        "entrances": board.entrances,
        "lanes": board.lanes,
        "pawns": rules.pawns,
        "colours": seating.colours,
        "freshMatters": rules.guard == "fresh" or rules.entrance == 0,
        "usualSteps": guesses | {SEVEN: int(SEVEN), "A": 1},
        "swapCards": [card for card, powers in rules.powers.items() if powers.swap and card != JOKER],
        "texts": {
            "box": _("box"),
            "whichPawn": _("Tap the pawn that moved."),
            "whichOther": _("Tap the pawn that it was swapped with."),
            "whereTo": _("Not right? Tap the square, or use −1 and +1."),
            "placePawn": _("Tap a square to place a pawn, or a pawn to lift it."),
            "noPawnLeft": _("No pawn of this colour is left. Lift one first."),
        },
    }
