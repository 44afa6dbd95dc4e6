"""Who sits where and in which colour, as a log's tags tell it: `[A "Anna"]` and `[Colours "A=red B=blue"]`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from games.engine import Game, Rules
from games.engine.colours import COLOURS_TAG, seat_colours, tagged_colours

LONGEST_IN_A_SENTENCE = 32
COLOURS = {
    "red": _("red"),
    "blue": _("blue"),
    "yellow": _("yellow"),
    "green": _("green"),
    "purple": _("purple"),
    "orange": _("orange"),
    "black": _("black"),
    "white": _("white"),
}


@dataclass(frozen=True)
class Seating:
    """Both are by seat letter. A colour is a key of `COLOURS`."""

    names: Mapping[str, str] = field(default_factory=dict)
    colours: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, game: Game) -> "Seating":
        colours = tagged_colours(game.tags.get(COLOURS_TAG, ""))
        names = {seat: game.tags[seat] for seat in game.rules.letters if game.tags.get(seat)}
        return cls(names, colours).completed(game.rules)

    def completed(self, rules: Rules) -> "Seating":
        """With a colour of its own for every seat."""
        return Seating(self.names, seat_colours(rules, self.colours))

    def player(self, seat: str) -> str:
        """For use in a sentence: “Anna (A)”, or the letter alone."""
        name = Truncator(self.names.get(seat, "")).chars(LONGEST_IN_A_SENTENCE)
        return f"{name} ({seat})" if name else seat

    def team(self, seats: Sequence[str]) -> str:
        """For those who play together: “Anna & Bo”. A name that they share is given once."""
        return " & ".join(dict.fromkeys(self.names.get(seat) or seat for seat in seats))

    def as_tags(self) -> dict[str, str]:
        tags = {seat: name for seat, name in self.names.items() if name}
        if self.colours:
            tags[COLOURS_TAG] = " ".join(f"{seat}={colour}" for seat, colour in self.colours.items())
        return tags
