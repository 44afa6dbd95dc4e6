"""Finds records that may be one person. Two who played in the same event never are."""

import hashlib
from collections import defaultdict
from itertools import combinations, islice
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import Q
from django.utils.translation import gettext as _

from tournaments.domain.errors import BadInput
from tournaments.domain.players.players import changing_players, events_by_player, listed_players
from tournaments.entry_lists import likely_matches, name_key
from tournaments.models import DifferentPeople, Organisation, Player

CACHE_SECONDS = 3600
# Keeps the search linear when hundreds of people share a name.
MOST_COMPARED = 20


class Pair(NamedTuple):
    """`first` is the older record."""

    first: Player
    second: Player


class Duplicates:
    """Reads an organisation's players in a fixed number of queries."""

    def __init__(self, organisation: Organisation) -> None:
        self._by_name: dict[str, list[Player]] = defaultdict(list)
        for player in listed_players(organisation):
            self._by_name[name_key(player.name)].append(player)
        self.events = events_by_player(Q(player__organisation=organisation))
        examples = set(organisation.events.filter(simulated=True).values_list("pk", flat=True))
        self._made_up = {player for player, events in self.events.items() if events & examples}
        dismissed = DifferentPeople.objects.filter(first__organisation=organisation)
        self._different = set(dismissed.values_list("first", "second"))

    def likely(self) -> list[Pair]:
        """Exact namesakes first. Each record is paired with the oldest one that it may be, for each similar name."""
        matches = self._similar_names()
        pairs: dict[Pair, None] = {}
        for name, players in self._by_name.items():
            for player in players:
                for similar in dict.fromkeys([name, *matches.get(name, ())]):
                    others = islice(self._by_name[similar], MOST_COMPARED)
                    if other := next((other for other in others if self._may_be_one(player, other)), None):
                        pairs[_pair(player, other)] = None
        return sorted(pairs, key=_listing_order)

    def namesakes(self) -> list[list[Player]]:
        """Records with one name, oldest first. A name that two different people are known to have is left out."""
        names = sorted(name for name, players in self._by_name.items() if len(players) > 1)
        groups = (self._by_name[name] for name in names)
        return [group for group in groups if all(self._may_be_one(*pair) for pair in combinations(group, 2))]

    def _may_be_one(self, one: Player, other: Player) -> bool:
        if one.pk == other.pk or (min(one.pk, other.pk), max(one.pk, other.pk)) in self._different:
            return False
        if (one.pk in self._made_up) != (other.pk in self._made_up):
            return False
        return self.events[one.pk].isdisjoint(self.events[other.pk])

    def _similar_names(self) -> dict[str, list[str]]:
        names = list(self._by_name)
        key = f"similar-names:{hashlib.sha256(repr(names).encode()).hexdigest()}"
        return cache.get_or_set(key, lambda: likely_matches(names, names), CACHE_SECONDS) or {}


def _pair(one: Player, other: Player) -> Pair:
    return Pair(one, other) if one.pk < other.pk else Pair(other, one)


def _listing_order(pair: Pair) -> tuple[bool, str]:
    first, second = name_key(pair.first.name), name_key(pair.second.name)
    return first != second, first


def mark_different(one: Player, other: Player) -> None:
    """They are no longer suggested, nor merged as namesakes. Merging the two by hand stays possible."""
    check_two_players(one, other)
    with changing_players(one.organisation_id, one, other):
        first, second = _pair(one, other)
        DifferentPeople.objects.get_or_create(first=first, second=second)


def check_two_players(one: Player, other: Player) -> None:
    if one.organisation_id != other.organisation_id:
        raise BadInput(_("That player is not known to this organisation."))
    if one.pk == other.pk:
        raise BadInput(_("Choose two different players."))
