"""The players' colours, and their names as a way to write a seat."""

import re
from collections.abc import Mapping

from .rules import Rules

COLOURS_TAG = "Colours"
# In the order in which seats get them.
DUTCH = {
    "red": "rood",
    "blue": "blauw",
    "yellow": "geel",
    "green": "groen",
    "purple": "paars",
    "orange": "oranje",
    "black": "zwart",
    "white": "wit",
}
_ENGLISH = {dutch: english for english, dutch in DUTCH.items()}
_NAME = re.compile(rf"\b({'|'.join([*DUTCH, *_ENGLISH])})(?=h?\d|\b)", re.IGNORECASE | re.ASCII)


def tagged_colours(tag: str) -> dict[str, str]:
    """Reads `A=red B=blauw` into English colours by seat. Nothing is checked."""
    pairs = (word.partition("=") for word in tag.replace(",", " ").split())
    return {seat.upper(): _english(colour) for seat, _, colour in pairs}


def seat_colours(rules: Rules, wanted: Mapping[str, str]) -> dict[str, str]:
    """Gives every seat a colour of its own: the wanted one where that can be, or else the first that is free."""
    chosen: dict[str, str] = {}
    for seat in rules.letters:
        if (colour := wanted.get(seat, "")) in DUTCH and colour not in chosen.values():
            chosen[seat] = colour
    spare = (colour for colour in DUTCH if colour not in chosen.values())
    return {seat: chosen.get(seat) or next(spare) for seat in rules.letters}


def with_letters(rules: Rules, tags: Mapping[str, str], text: str) -> str:
    """Puts a seat's letter for each colour that plays in this game: `geel 9 geel2` becomes `C 9 C2`."""
    if not _NAME.search(text):
        return text
    seats = {colour: seat for seat, colour in seat_colours(rules, tagged_colours(tags.get(COLOURS_TAG, ""))).items()}
    return _NAME.sub(lambda name: seats.get(_english(name[1]), name[1]), text)


def _english(colour: str) -> str:
    return _ENGLISH.get(colour.lower(), colour.lower())
