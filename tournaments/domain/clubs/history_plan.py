"""What a sheet of history would add and change. Nothing is saved here."""

import datetime
import hashlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.domain.clubs.corrections import ByHand, corrections_by_hand
from tournaments.domain.clubs.given_results import result_of
from tournaments.domain.clubs.listed_people import ListedPeople
from tournaments.domain.clubs.recognising import Earlier, line_up
from tournaments.domain.entries.import_plan import Spot
from tournaments.domain.entries.members import joined_names
from tournaments.domain.errors import BadInput
from tournaments.formatting import short_list, translated
from tournaments.models import Championship, Entry, Event, Organisation, Player
from tournaments.models.championships import MOST_EVENTS
from tournaments.score_sheets import Competitor, Evening, History, Result, figures


@dataclass(frozen=True)
class Wishes:
    """What the organiser says about a sheet. Without `season` or `new_season`, a later copy finds its own.

    `players` says who a name is, with None for somebody new, and `dates` gives days by column.
    `file_name` names what the sheet itself does not.
    """

    season: Championship | None = None
    new_season: bool = False
    name: str = ""
    file_name: str = ""
    public: bool = True
    is_over: bool = False
    players: Mapping[Spot, Player | None] = field(default_factory=dict)
    dates: Mapping[int, datetime.date] = field(default_factory=dict)


@dataclass(frozen=True)
class Difference:
    """One result of an earlier evening. Without `entry` it is added, and without `who` it is removed."""

    name: str
    entry: Entry | None
    who: Competitor | None
    old: Result | None
    new: Result | None


@dataclass(frozen=True)
class PlannedEvening:
    """`event` is the one that it already has. That gets a `new_date` if the sheet has added or corrected its day."""

    evening: Evening
    name: str
    date: datetime.date | None
    event: Event | None
    differences: Sequence[Difference] = ()
    new_date: datetime.date | None = None


class HistoryPlan:
    """`season` is None if one has to be made, and `notes` name all that the organiser should look at."""

    def __init__(self, organisation: Organisation, history: History, wishes: Wishes) -> None:
        self.organisation, self.history, self.wishes = organisation, history, wishes
        self.earlier = Earlier(organisation, history)
        if wishes.season or wishes.new_season:
            self.season, self.events = wishes.season, list(wishes.season.events.all()) if wishes.season else []
        else:
            self.season, self.events = self.earlier.season()
        self.found = self.earlier.events(self.events)
        self.people = ListedPeople(organisation, history, self.events, self.found)
        self.players = self.people.players(wishes.players)
        self.notes = [*map(translated, history.notes), *self.people.notes]
        self.evenings = self._evenings()
        self._check()

    @property
    def added(self) -> list[PlannedEvening]:
        return [each for each in self.evenings if not each.event]

    @property
    def changed(self) -> list[PlannedEvening]:
        return [each for each in self.evenings if each.differences or each.new_date]

    @property
    def unchanged(self) -> int:
        return len(self.evenings) - len(self.added) - len(self.changed)

    @property
    def places_only(self) -> bool:
        return all(result.points is None for result in self.history.evenings[0].results.values())

    @property
    def season_name(self) -> str:
        if self.season:
            return self.season.name
        years = sorted({each.date.year for each in self.evenings if each.date})
        by_years = _("Season %(years)s") % {"years": "-".join(map(str, sorted({*years[:1], *years[-1:]})))}
        names = (self.wishes.name, self.history.title, years and by_years, self.wishes.file_name, _("Earlier season"))
        return next(name for name in names if name)[: limits.NAME_LENGTH]

    @property
    def arriving(self) -> set[Spot]:
        """The people who get a result that they did not have."""
        rows = {who for each in self.added for who in each.evening.results}
        rows |= {each.who for evening in self.changed for each in evening.differences if each.who and not each.entry}
        return {spot for who in rows for spot in self.people.spots(who)}

    @property
    def digest(self) -> str:
        """Differs if a preview of this plan would."""
        state = (
            (self.season and self.season.pk, self.earlier.digests, self.history.pairs),
            [(each.evening.column, each.event and (each.event.pk, each.event.revision)) for each in self.evenings],
            [(each.spot, [player.pk for player in each.candidates]) for each in self.people.suggestions],
        )
        return hashlib.sha256(ascii(state).encode()).hexdigest()

    def players_of(self, who: Competitor) -> list[Player]:
        return [self.players[spot] for spot in self.people.spots(who)]

    def _evenings(self) -> list[PlannedEvening]:
        found = self.found
        taken_out = self.earlier.outside(self.events) if self.season and not self.wishes.season else {}
        played = {event.date: event for event in self.events if not event.results_only}
        changed = {column: e for column, e in found.items() if e.sheet_results != self.earlier.digests[column]}
        entries = defaultdict(list)
        for entry in Entry.objects.filter(event__in=changed.values()).prefetch_related("members"):
            entries[entry.event_id].append(entry)
        by_hand = corrections_by_hand(changed.values())
        planned = []
        for number, evening in enumerate(self.history.evenings, 1):
            event, date = found.get(evening.column), self.wishes.dates.get(evening.column, evening.date)
            name = self._name(evening, number)
            if event:
                differences = self._differences(evening, entries[event.pk]) if evening.column in changed else []
                differences = self._unless_corrected(event, differences, by_hand[event.pk])
                is_moved = event.sheet_heading != self.earlier.headings[evening.column] and date != event.known_date
                planned.append(
                    PlannedEvening(evening, event.name, date, event, differences, date if is_moved else None)
                )
            elif evening.column in taken_out:
                note = _("“%(heading)s” is not read, because %(event)s was read before and is not in this season.")
                self.notes.append(note % {"heading": evening.heading or name, "event": taken_out[evening.column]})
            elif date in played:
                note = _("“%(heading)s” is not read, because %(event)s was played in Keezen on that day.")
                self.notes.append(note % {"heading": evening.heading or name, "event": played[date]})
            else:
                planned.append(PlannedEvening(evening, name, date, None))
        kept = [event for event in self.events if event.results_only and event not in found.values()]
        if kept and not self.history.is_ranking:
            self.notes.append(_("Not in this sheet, and left as they are: %(events)s.") % {"events": short_list(kept)})
        return planned

    def _name(self, evening: Evening, number: int) -> str:
        if self.history.is_ranking:
            name = evening.name or self.wishes.name or self.wishes.file_name or _("Final standings")
        elif not evening.name or figures.is_place(evening.name):
            name = _("Evening %(number)s") % {"number": figures.place(evening.name) or number}
        else:
            name = evening.name
        return name[: limits.NAME_LENGTH]

    def _differences(self, evening: Evening, entries: Sequence[Entry]) -> list[Difference]:
        by_players = {frozenset(member.player_id for member in entry.members.all()): entry for entry in entries}
        by_names = {line_up(member.listed_as for member in entry.members.all()): entry for entry in entries}
        left, differences, unmatched = set(entries), [], []
        for who, result in evening.results.items():
            ids = frozenset(player.pk for player in self.players_of(who))
            entry = by_names.get(line_up(who.names)) or by_players.get(ids)
            if entry is None or entry not in left:
                unmatched.append(Difference(" & ".join(who.names), None, who, None, result))
                continue
            left.remove(entry)
            if result_of(entry) != result:
                differences.append(Difference(entry.name, entry, who, result_of(entry), result))
        gone = [Difference(entry.name, entry, None, result_of(entry), None) for entry in entries if entry in left]
        return differences + gone + unmatched

    def _unless_corrected(self, event: Event, differences: Sequence[Difference], by_hand: ByHand) -> list[Difference]:
        """Leaves out, with a note, those that would only undo what somebody corrected in Keezen."""

        def undoes(each: Difference) -> bool:
            if each.entry:
                return by_hand.has_replaced(each.entry, each.new)
            names = [each.name, joined_names(self.players_of(each.who))] if each.who else []
            return any(by_hand.has_removed(name, each.new) for name in names)

        if kept := [each.name for each in differences if undoes(each)]:
            note = _("%(event)s keeps what was corrected in Keezen, although the sheet differs: %(names)s.")
            self.notes.append(note % {"event": event, "names": ", ".join(kept)})
        return [each for each in differences if not undoes(each)]

    def _check(self) -> None:
        if len(self.events) + len(self.added) > MOST_EVENTS:
            raise BadInput(_("A championship holds at most %(most)s events.") % {"most": MOST_EVENTS})
        if len(self.history.competitors) > limits.ENTRIES:
            raise BadInput(_("An event holds at most %(most)s entries.") % {"most": limits.ENTRIES})
        if self.season and self.earlier.is_another_year(self.found):
            message = _(
                "%(season)s has evenings with these headings, but with other results. "
                "Make a new season for another year, or first delete the evenings that this sheet replaces."
            )
            raise BadInput(message % {"season": self.season})
        if self.season and self.season.ranks_pairs and not self.history.pairs:
            raise BadInput(_("%(season)s ranks pairs, and this sheet has single names.") % {"season": self.season})
        if self.season and self.places_only and self.season.method != Championship.Method.PLACE:
            message = _(
                "This ranking has no points, and %(season)s counts points. Choose a season that adds up places."
            )
            raise BadInput(message % {"season": self.season})
        for each in self.evenings:
            seen: dict[int, str] = {}
            for who in each.evening.results if not each.event or each.differences else ():
                for name, player in zip(who.names, self.players_of(who), strict=True):
                    if player.pk in seen:
                        message = _(
                            "“%(one)s” and “%(other)s” both have a result in %(event)s, so they are two people."
                        )
                        raise BadInput(message % {"one": seen[player.pk], "other": name, "event": each.name})
                    if player.pk:
                        seen[player.pk] = name
