"""The result of an event, or of its rounds so far."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from django.utils.translation import gettext as _

from tournaments.domain.entries.names import Listing, entry_names
from tournaments.domain.face import Face, face_of
from tournaments.domain.hall.prize_giving import public_awards
from tournaments.domain.sharing.games import Games, games_of
from tournaments.domain.sharing.legend import legend_of
from tournaments.domain.sharing.result import Cell, Line, Prize, Result, podium_of
from tournaments.domain.standings import labels
from tournaments.domain.standings.categories import category_rankings, file_stem
from tournaments.domain.standings.final_places import FinalPlaces, final_places
from tournaments.domain.standings.notes import standings_notes
from tournaments.domain.standings.read import Ranking
from tournaments.domain.standings.visibility import Visibility
from tournaments.models import Event, Stage
from tournaments.ranking import RoundScore, Row


@dataclass(frozen=True)
class SharedEvent:
    """The latest standings, or those `after` a round or of one `stage` or `category`. Make one for each request.

    Only for `staff` is there a result while the standings are held, and it then says so.
    """

    event: Event
    after: int | None = None
    stage: int | None = None
    staff: bool = False
    category: str = ""

    @property
    def is_held(self) -> bool:
        return Visibility(self.event, self.staff).is_held

    @property
    def is_final(self) -> bool:
        return bool(self.event.finished_at) and self.after is None and self.stage is None

    @property
    def file_name(self) -> str:
        name = file_stem(self.event, self.category)
        return name if self.after is None else f"{name}-{self.ranking.after_round}"

    @cached_property
    def face(self) -> Face:
        return face_of(self.event)

    @cached_property
    def ranking(self) -> Ranking:
        return Visibility(self.event, self.staff).ranking(self.after)

    @cached_property
    def result(self) -> Result:
        event, ranking = self.event, self.ranking
        stages = {stage.number: stage for stage in event.stages.all()}
        shown = [self.stage] if self.stage in ranking.stages else sorted(ranking.stages)
        rows = ranking.stages[self.stage].rows if self.stage in ranking.stages else ranking.rows
        groups = ranking.stages[shown[0]].groups if len(shown) == 1 else {}
        if self.category:
            rows, groups = category_rankings(event, rows)[self.category], {}
        names, places = entry_names(event), final_places(event, ranking, rows, "" if self.stage else self.category)
        overall = _lines(rows, places, names)
        if event.places_only:
            overall = {entry: replace(line, has_total=False) for entry, line in overall.items()}
        in_groups = [
            line
            for name, members in groups.items()
            for line in _lines(members, final_places(event, ranking, members), names, name).values()
        ]
        games = games_of([ranking.stages[number] for number in shown], names)
        is_knock_out = bool(shown) and stages[shown[-1]].is_knock_out
        # Nobody leads before a game is played, nor across groups or in a knock-out that is not over.
        has_leaders = self.is_final or (any(row.played for row in rows) and not (groups or is_knock_out))
        podium = podium_of(overall.values()) if has_leaders else {}
        first = [entry for entry, line in overall.items() if podium and line.prize_place == 1]
        final = ranking.rounds_of(first[0])[-1] if is_knock_out and len(first) == 1 and not self.category else None
        lines = in_groups or list(overall.values())
        return Result(
            name=event.name,
            title=" · ".join(filter(None, (self._title(games, stages), self._category_label))),
            date=event.known_date,
            location=event.location,
            is_final=self.is_final,
            is_season=False,
            has_teams=event.has_teams,
            total_heading="" if event.places_only else _("Points"),
            unit=None if is_knock_out or len(shown) > 1 or event.places_only else "points",
            columns=[f"R{score.round}" for score in rows[0].rounds] if rows else [],
            lines=lines,
            podium=podium,
            numbers=games.numbers(event.scheme, final, is_knock_out and len(shown) == 1),
            passed_over=_passed_over(rows, overall) if podium else [],
            prizes=self._prizes(overall),
            parts=games.parts(event, stages),
            notes=self._notes(shown, None if groups else places),
            legend=legend_of(lines) + ([_("There are too many tables to list here.")] if games.are_too_many else []),
            warning=self._warning(),
            simulated=_("A simulated event, with made-up players.") if event.simulated else "",
        )

    @property
    def _category_label(self) -> str:
        return self.event.categories[self.category]["label"] if self.category else ""

    def _title(self, games: Games, stages: Mapping[int, Stage]) -> str:
        number = self.ranking.after_round
        if self.is_final:
            return _("Final standings")
        if not number:
            return _("Standings")
        if self.stage in self.ranking.stages:
            return f"{_('Standings')}: {stages[self.stage]}"
        if games.is_out(number):
            return _("Standings during round %(number)s") % {"number": number}
        return _("Standings after round %(number)s") % {"number": number}

    def _prizes(self, lines: Mapping[int, Line]) -> list[Prize]:
        """The first place first. They go with the latest standings only, and none before the hall knows it."""
        event = self.event
        is_latest = self.ranking.after_round == Visibility(event, self.staff).ranking().after_round
        if self.is_held or self.stage is not None or not (self.is_final or (is_latest and not event.finished_at)):
            return []
        return [
            Prize(
                award.kind,
                award.value,
                award.title,
                [lines[each.entry.number] for each in award.winners],
                award.slot.name,
                award.slot.category,
                award.reason,
            )
            for award in reversed(public_awards(event))
            if self.category in ("", award.slot.owner) and all(each.entry.number in lines for each in award.winners)
        ]

    def _notes(self, shown: Sequence[int], places: FinalPlaces | None) -> list[str]:
        notes = standings_notes(self.event, shown[0], places) if shown else []
        if len(shown) > 1:
            notes.append(_("By how far each came. The points are those of the first stage."))
        return notes

    def _warning(self) -> str:
        if Visibility(self.event).is_held:
            return _("Held back until the prize-giving: only staff see this.")
        return "" if self.event.standings_are_current else _("Behind: the latest results are still being counted")


def _lines(rows: Sequence[Row], places: FinalPlaces, names: Mapping[int, Listing], group: str = "") -> dict[int, Line]:
    return {
        row.entry: Line(
            place=labels.place_of(row),
            prize_place=places.by_entry.get(row.entry),
            medal=labels.medal_of(places.by_entry.get(row.entry)),
            name=listing.name,
            total=row.points,
            cells=[_cell(score) for score in row.rounds],
            players=tuple(listing.players) if listing.has_own_name else (),
            substitutes=tuple(dict.fromkeys(listing.substitutes)),
            byline=listing.byline,
            remark=labels.remark_of(row, places),
            tie=" · ".join(labels.tie_reasons(row)),
            parted_by=labels.parted_by(row),
            behind_on=row.behind_on,
            group=_("Group %(name)s") % {"name": group} if group else "",
        )
        for row in rows
        if (listing := names.get(row.entry))
    }


def _cell(score: RoundScore) -> Cell:
    return Cell(labels.round_label(score), score.dropped)


def _passed_over(rows: Sequence[Row], lines: Mapping[int, Line]) -> list[Line]:
    """Those who withdrew, and stand above somebody with a medal."""
    listed = [row for row in rows if row.entry in lines]
    lowest = max((row.rank for row in listed if lines[row.entry].prize_place in labels.MEDALS), default=0)
    return [lines[row.entry] for row in listed if row.withdrawn and row.rank < lowest]
