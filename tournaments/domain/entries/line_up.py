"""Works out what typed names mean for an entry's players: the same person spelt otherwise, or another person."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from django.utils.translation import gettext as _

from tournaments.domain.errors import BadInput
from tournaments.entry_lists import likely_matches, name_key
from tournaments.models import Player
from tournaments.models.anonymous import for_reader

_GENERATION = re.compile(r"\b(?:([js])r|(j)unior|(s)enior)\b")


class Meaning(StrEnum):
    SPELLING = "spelling"
    ANOTHER_PERSON = "another-person"


@dataclass(frozen=True)
class NameChange:
    """A typed name, at `position` from 0, that differs from the name of the player whom it is typed over."""

    position: int
    player: Player
    name: str

    @property
    def guess(self) -> Meaning:
        """What it means if nobody says: only a name that is like the old one is a spelling."""
        is_spelling = not self.player.erased and are_alike(self.player.name, self.name)
        return Meaning.SPELLING if is_spelling else Meaning.ANOTHER_PERSON

    @property
    def is_in_doubt(self) -> bool:
        """Whether a page should ask. Case and accents are a spelling, and an erased player is never renamed."""
        return not self.player.erased and name_key(self.name) != name_key(self.player.name)


def are_alike(one: str, other: str) -> bool:
    return same_generation(one, other) and bool(likely_matches([one], [other]) or likely_matches([other], [one]))


def same_generation(one: str, other: str) -> bool:
    """False if a “jr.” or “sr.” tells the names apart, as it does a father and a son."""
    first, second = (["".join(found) for found in _GENERATION.findall(name_key(name))] for name in (one, other))
    return first == second


def in_order_of(players: Sequence[Player], names: Sequence[str]) -> list[Player]:
    """The players in the order of the typed names, so that two partners who change places stay themselves."""

    def fit(order: Sequence[Player]) -> tuple[int, int]:
        pairs = [(player.name, name) for player, name in zip(order, names, strict=False)]
        return sum(name_key(old) == name_key(new) for old, new in pairs), sum(are_alike(*pair) for pair in pairs)

    return max(list(players), list(reversed(players)), key=fit)


def name_changes(players: Sequence[Player], names: Sequence[str]) -> list[NameChange]:
    """What differs between an entry's players and the typed names. Raises BadInput for one name as both players."""
    pairs = enumerate(zip(in_order_of(players, names), map(str.strip, names), strict=False))
    changes = [
        NameChange(position, player, name)
        for position, (player, name) in pairs
        if (for_reader(name) if player.erased else name) != player.name
    ]
    if changes:
        refuse_own_partner(names)
    return changes


def refuse_own_partner(players: Sequence[str | Player]) -> None:
    """Refuses one name as both players. Two known players may be namesakes."""
    is_typed = any(isinstance(player, str) for player in players)
    if is_typed and len({name_key(str(player)) for player in players}) < len(players):
        message = _("%(name)s is named as both players. Two people with the same name? Add an initial, or “jr.”.")
        raise BadInput(message % {"name": players[0]})
