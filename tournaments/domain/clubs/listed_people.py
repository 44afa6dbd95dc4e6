"""Who the names in a sheet of history are: players whom the organisation knows, or new ones."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from tournaments.domain.clubs.given_results import result_of
from tournaments.domain.clubs.members import members_of
from tournaments.domain.clubs.recognising import LineUp, line_up
from tournaments.domain.entries.import_plan import Spot
from tournaments.domain.entries.importing import Suggestion, suggest_among
from tournaments.entry_lists import name_key
from tournaments.models import Entry, Event, Member, Organisation, Player
from tournaments.score_sheets import Competitor, History, Result


class ListedPeople:
    """A name that an earlier copy of the sheet had is the player that it was then. Others have `suggestions`.

    A person goes by the spot, a row and a position, at which the sheet first names them.
    """

    def __init__(
        self, organisation: Organisation, history: History, earlier: Sequence[Event], found: Mapping[int, Event]
    ) -> None:
        """`earlier` has the season's events, and `found` those that are columns of this sheet."""
        self.organisation = organisation
        self.notes: list[str] = []
        self._first: dict[Spot, Spot] = {}
        self.names: dict[Spot, str] = {}
        namesakes = self._tell_apart(history)
        self.settled = self._as_before(history, earlier, namesakes)
        self.settled |= self._erased(history, found)
        taken = set(self.settled.values())
        others = (player for player in members_of(organisation) if player not in taken)
        asked = {spot: name for spot, name in self.names.items() if spot not in self.settled}
        self.suggestions: list[Suggestion] = suggest_among(others, asked)

    def _tell_apart(self, history: History) -> set[str]:
        """A name in several pairs is one person, unless two of those pairs played on one evening."""
        spots = defaultdict(list)
        for who in history.competitors:
            for position, name in enumerate(who.names):
                spots[name_key(name)].append((who, position))
        namesakes = set()
        for key, places in spots.items():
            name = places[0][0].names[places[0][1]]
            if len(places) > 1:
                values = {"name": name, "rows": ", ".join(str(who.row) for who, _position in places)}
                if any(sum(who in each.results for who, _position in places) > 1 for each in history.evenings):
                    namesakes.add(key)
                    note = _(
                        "“%(name)s” is in several pairs on one evening (rows %(rows)s), so those are different people."
                    )
                else:
                    note = _("“%(name)s” is in several pairs (rows %(rows)s), and is read as one person.")
                self.notes.append(note % values)
            for who, position in places:
                first, at = (who, position) if key in namesakes else places[0]
                self._first[who.row, position] = (first.row, at)
                self.names[first.row, at] = first.names[at]
        return namesakes

    def _as_before(self, history: History, earlier: Sequence[Event], namesakes: set[str]) -> dict[Spot, Player]:
        entries: dict[int, dict[str, Player]] = defaultdict(dict)
        listed = Member.objects.filter(entry__event__in=earlier, player__erased=False).exclude(listed_as="")
        known = self.organisation.players.filter(pk__in=listed.values("player")).in_bulk()
        for entry, name, pk in listed.order_by("entry").values_list("entry", "listed_as", "player"):
            entries[entry][name_key(name)] = known[pk]
        by_line_up: dict[LineUp, dict[str, Player]] = {frozenset(players): players for players in entries.values()}
        by_name = defaultdict(set)
        for players in by_line_up.values():
            for key, player in players.items():
                by_name[key].add(player)
        settled = {}
        for who in history.competitors:
            for position, key in enumerate(map(name_key, who.names)):
                if players := by_line_up.get(line_up(who.names), {}):
                    settled[self._first[who.row, position]] = players[key]
                elif key not in namesakes and len(by_name[key]) == 1:
                    settled.setdefault(self._first[who.row, position], *by_name[key])
        return settled

    def _erased(self, history: History, found: Mapping[int, Event]) -> dict[Spot, Player]:
        """An erased player's name is forgotten, so their row is known by half or more of their results."""
        columns = {event.pk: column for column, event in found.items()}
        entries = Entry.objects.filter(event__in=columns, members__player__erased=True).distinct()
        results: dict[tuple[Player, ...], dict[int, Result]] = defaultdict(dict)
        for entry in entries.prefetch_related("members"):
            results[tuple(entry.players)][columns[entry.event_id]] = result_of(entry)
        evenings = {each.column: each.results for each in history.evenings}
        erased: dict[Spot, Player] = {}
        for players, own in results.items():
            others = {player for player in players if not player.erased}
            agreeing = {
                who: sum(evenings[column].get(who) == result for column, result in own.items())
                for who in history.competitors
                if {self.settled[spot] for spot in self.spots(who) if spot in self.settled} == others
                and all(erased[spot] in players for spot in self.spots(who) if spot in erased)
            }
            who = max(agreeing, key=agreeing.__getitem__, default=None)
            if who and 2 * agreeing[who] >= len(own):
                unknown = [spot for spot in self.spots(who) if spot not in self.settled]
                erased |= zip(unknown, (player for player in players if player.erased), strict=False)
                note = _(
                    "Row %(row)s has the results of an erased player, who stays anonymous. "
                    "Take that name out of your sheet."
                )
                self.notes.append(note % {"row": who.row})
        return erased

    def players(self, said: Mapping[Spot, Player | None]) -> dict[Spot, Player]:
        """Each person's player, unsaved if new. Where nothing is `said`, only the very same name is a known player."""
        plain = {each.spot: each.candidates[0] for each in self.suggestions if each.is_plain}
        known = {**plain, **self.settled, **said}
        return {
            spot: known.get(spot) or Player(organisation=self.organisation, name=name)
            for spot, name in self.names.items()
        }

    def spots(self, who: Competitor) -> list[Spot]:
        return [self._first[who.row, position] for position in range(len(who.names))]
