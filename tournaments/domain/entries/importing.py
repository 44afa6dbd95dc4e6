"""Adds a list of entries to an event: all of it or nothing, and nobody twice."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext_noop

from tournaments.domain.changes import changing
from tournaments.domain.entries.entries import NewEntry, create_entries
from tournaments.domain.entries.names import Listing, entry_names
from tournaments.entry_lists import ListedEntry, likely_matches, name_key
from tournaments.models import Event, Player
from tournaments.text import Invalid, Sentence

MOST_PROBLEMS = 50

# A name on the list: its entry's row, and its position in that entry.
Spot = tuple[int, int]


def new_in_list(event: Event, listed: Sequence[ListedEntry]) -> list[ListedEntry]:
    """Leaves out the entries that the event has. Refuses those that have another entry's number or name."""
    present = entry_names(event)
    unmatched: dict[frozenset[str], list[Listing]] = defaultdict(list)
    for listing in present.values():
        unmatched[_people(listing.players)].append(listing)
    team_names = {name_key(listing.name): listing for listing in present.values() if listing.has_own_name}

    new, problems = [], []
    for entry in listed:
        namesakes = unmatched[_people(entry.players)]
        # Two individuals may share a name, and then their numbers tell them apart.
        same = [each for each in namesakes if event.has_teams or entry.number in (None, each.number)]
        if same:
            namesakes.remove(same[0])
        elif other := present.get(entry.number or 0) or (not entry.number and team_names.get(name_key(entry.name))):
            template = gettext_noop(
                "Row %(row)s: “%(entry)s” is already in this event, with %(players)s. "
                "Change that entry by hand, or give this row another number and name."
            )
            players = " & ".join(other.players)
            problems.append(Sentence(template, row=entry.row, entry=f"{other.number} {other.name}", players=players))
        else:
            new.append(entry)
    if problems:
        raise Invalid(*problems[:MOST_PROBLEMS])
    return new


def _people(names: Sequence[str]) -> frozenset[str]:
    return frozenset(map(name_key, names))


def import_entries(
    event: Event, by: str, listed: Sequence[ListedEntry], known: Mapping[Spot, Player] | None = None
) -> int:
    """Adds the listed entries that the event lacks, and says how many.

    Every name is a new player, but for those that the organiser said are `known`.
    """
    known = known or {}
    with changing(event, by) as change:
        new = [
            NewEntry(
                [known.get((entry.row, position), name) for position, name in enumerate(entry.players)],
                entry.name,
                entry.number,
                entry.email,
                entry.phone,
                entry.keep_apart,
                entry.fixed_table,
                entry.paid,
            )
            for entry in new_in_list(event, listed)
        ]
        if new:
            create_entries(change, new)
            change.log(gettext_noop("List imported"), after={"entries": len(new)})
    return len(new)


@dataclass(frozen=True)
class Suggestion:
    """Known players who may be the person behind a name on the list.

    `is_plain` if just one known player has this very name.
    """

    spot: Spot
    name: str
    candidates: list[Player]
    is_plain: bool


def suggest_players(event: Event, names: Mapping[Spot, str]) -> list[Suggestion]:
    """Players from the organisation's other events who may be the people with these names. No made-up ones."""
    others = event.organisation.players.filter(erased=False).exclude(memberships__entry__event=event)
    if not event.simulated:
        others = others.exclude(memberships__entry__event__simulated=True)
    by_name: dict[str, list[Player]] = defaultdict(list)
    for player in others:
        by_name[player.name].append(player)
    matches = likely_matches(names.values(), by_name)
    suggestions, offered = [], set()
    for spot, name in names.items():
        if candidates := [player for known in matches.get(name, []) for player in by_name[known]]:
            exact = [player for player in candidates if name_key(player.name) == name_key(name)]
            is_plain = len(exact) == 1 and exact[0] is candidates[0] and exact[0].pk not in offered
            offered |= {player.pk for player in exact}
            suggestions.append(Suggestion(spot, name, candidates[:5], is_plain))
    return suggestions
