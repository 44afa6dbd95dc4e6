"""Finds what an earlier copy of a sheet has already brought: its season, and an event for each of its evenings."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from tournaments.entry_lists import name_key
from tournaments.models import Championship, Event, Member, Organisation
from tournaments.score_sheets import Evening, History, Result

LineUp = frozenset[str]

# Without a date, another year has the same headings, and a small scale of points often agrees by chance.
_SHARE_IF_UNDATED = 0.75


def line_up(names: Iterable[str]) -> LineUp:
    return frozenset(map(name_key, names))


def heading_digest(evening: Evening) -> str:
    return _digest((name_key(evening.name), str(evening.date)))


def results_digest(evening: Evening) -> str:
    """The same however the rows are sorted."""
    return _digest(
        sorted((sorted(line_up(who.names)), str(own.points), own.place) for who, own in evening.results.items())
    )


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()


def _is_copy(agreeing: int, evenings: Sequence[Evening]) -> bool:
    """Whether so many of these evenings' results are enough for a copy of the same sheet."""
    count = sum(len(each.results) for each in evenings)
    return 2 * agreeing > count if any(each.date for each in evenings) else agreeing >= _SHARE_IF_UNDATED * count


class Earlier:
    """The organisation's events with results only, beside the evenings of one sheet."""

    def __init__(self, organisation: Organisation, history: History) -> None:
        self.history = history
        self.organisation = organisation
        self.imported = organisation.events.filter(
            results_only=True, simulated=False, players_per_entry=2 if history.pairs else 1
        )
        self.headings = {each.column: heading_digest(each) for each in history.evenings}
        self.digests = {each.column: results_digest(each) for each in history.evenings}

    def season(self) -> tuple[Championship | None, list[Event]]:
        """The season that has most of this sheet's results under the same headings, and its events.

        There are events but no season if that was deleted, and neither for a sheet that is new.
        """
        evenings = {self.headings[each.column]: each for each in self.history.evenings}
        candidates = self.imported.filter(sheet_heading__in=evenings)
        agreeing = self._agreeing([(event, evenings[event.sheet_heading]) for event in candidates])
        same: dict[int | None, dict[int, int]] = defaultdict(dict)
        compared: dict[int | None, list[Evening]] = defaultdict(list)
        for pk, heading, season in candidates.values_list("pk", "sheet_heading", "championships"):
            if season or agreeing[pk]:
                same[season][pk] = agreeing[pk]
                compared[season].append(evenings[heading])
        likely = [season for season in same if _is_copy(sum(same[season].values()), compared[season])]
        if not likely:
            return None, []
        best = max(likely, key=lambda season: (sum(same[season].values()), -(season or 0)))
        if best is None:
            return None, list(self.imported.filter(pk__in=same[None]))
        found = self.organisation.championships.get(pk=best)
        return found, list(found.events.all())

    def events(self, among: Sequence[Event]) -> dict[int, Event]:
        """The event of each column that has one. The surest sign goes first, and no event is given twice."""
        size = 2 if self.history.pairs else 1
        free = [event for event in among if event.results_only and event.players_per_entry == size]
        found: dict[int, Event] = {}
        for sign in (self._is_unchanged, self._has_heading, self._has_results, self._has_date):
            for evening in self.history.evenings:
                if evening.column not in found and (event := next((e for e in free if sign(e, evening)), None)):
                    found[evening.column] = event
                    free.remove(event)
        return found

    def is_another_year(self, found: Mapping[int, Event]) -> bool:
        """Whether these events have only their undated headings in common with the sheet."""
        pairs = [(found[each.column], each) for each in self.history.evenings if each.column in found]
        evenings = [evening for _event, evening in pairs]
        if self.history.is_ranking or any(each.date for each in evenings):
            return False
        return not _is_copy(sum(self._agreeing(pairs).values()), evenings)

    def outside(self, among: Sequence[Event]) -> dict[int, Event]:
        """By column: the events that have just its heading and its results, and are not `among` these."""
        columns = {(self.headings[column], digest): column for column, digest in self.digests.items()}
        others = self.imported.filter(sheet_results__in=self.digests.values()).exclude(pk__in=[e.pk for e in among])
        return {
            columns[key]: event for event in others if (key := (event.sheet_heading, event.sheet_results)) in columns
        }

    def _is_unchanged(self, event: Event, evening: Evening) -> bool:
        return (event.sheet_heading, event.sheet_results) == (
            self.headings[evening.column],
            self.digests[evening.column],
        )

    def _has_heading(self, event: Event, evening: Evening) -> bool:
        if event.sheet_heading != self.headings[evening.column]:
            return False
        # Rankings without a date may all have one title, or none.
        return not self.history.is_ranking or bool(evening.date) or self._mostly_agrees(event, evening)

    def _has_results(self, event: Event, evening: Evening) -> bool:
        """Its heading was corrected."""
        return event.sheet_results == self.digests[evening.column] and (not self.history.is_ranking or event.undated)

    def _has_date(self, event: Event, evening: Evening) -> bool:
        return event.known_date is not None and event.date == evening.date and self._mostly_agrees(event, evening)

    def _mostly_agrees(self, event: Event, evening: Evening) -> bool:
        return 2 * self._agreeing([(event, evening)])[event.pk] > len(evening.results)

    def _agreeing(self, pairs: Sequence[tuple[Event, Evening]]) -> dict[int, int]:
        """By the event's id: how many of the evening's results it has too."""
        changed = [event for event, evening in pairs if event.sheet_results != self.digests[evening.column]]
        names: dict[tuple[int, int, Result], list[str]] = defaultdict(list)
        columns = ("entry__event", "entry", "entry__given_points", "entry__given_place", "listed_as")
        for event_id, entry, points, place, name in Member.objects.filter(entry__event__in=changed).values_list(
            *columns
        ):
            names[event_id, entry, Result(points, place)].append(name)
        stored = {(event_id, line_up(listed), result) for (event_id, _entry, result), listed in names.items()}
        return {
            event.pk: len(evening.results)
            if event.sheet_results == self.digests[evening.column]
            else sum((event.pk, line_up(who.names), result) in stored for who, result in evening.results.items())
            for event, evening in pairs
        }
