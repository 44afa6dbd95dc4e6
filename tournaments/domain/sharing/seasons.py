"""The result of a championship, such as a season."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.domain.championships.read import Score, SeasonLine, SeasonStandings, season_standings
from tournaments.domain.face import Face, face_of
from tournaments.domain.sharing.legend import legend_of
from tournaments.domain.sharing.result import Cell, Game, Line, Numbers, Part, Result, Side, Unit, best_of, podium_of
from tournaments.domain.standings.labels import medal_of, place_label
from tournaments.domain.standings.visibility import Visibility
from tournaments.formatting import figure
from tournaments.models import Championship


@dataclass(frozen=True)
class SharedSeason:
    """The standings without the events that are held, unless they are for `staff`. Make one for each request.

    Events can always be added, so only whoever asks knows that the season is over, and says so with `final`.
    """

    championship: Championship
    final: bool = False
    staff: bool = False

    is_held = False

    @property
    def file_name(self) -> str:
        return self.championship.slug

    @cached_property
    def standings(self) -> SeasonStandings:
        return season_standings(self.championship, public=not self.staff)

    @property
    def is_complete(self) -> bool:
        """Whether all of its events count."""
        return 0 < len(self.standings.events) == self.championship.events.count()

    @property
    def has_held_events(self) -> bool:
        return any(Visibility(event).is_held for event in (*self.standings.events, *self.standings.waiting))

    @cached_property
    def face(self) -> Face:
        """The logo and the sponsors that all of its events have."""
        events = self.standings.events
        if not events:
            return Face()
        face = face_of(events[-1])
        in_all = set.intersection(*({sponsor["name"] for sponsor in event.sponsors} for event in events))
        logo = face.logo if len({event.logo for event in events}) == 1 else None
        return Face(logo, tuple(sponsor for sponsor in face.sponsors if sponsor.name in in_all))

    @cached_property
    def result(self) -> Result:
        championship, events = self.championship, self.standings.events
        rows = self.standings.lines()
        lines = [_line(row) for row in rows]
        is_final = self.final and self.is_complete
        is_average = championship.method == Championship.Method.AVERAGE
        unit: Unit = "average" if is_average else "places" if championship.adds_places else "points"
        after = ngettext("Standings after %(count)s event", "Standings after %(count)s events", len(events))
        scores = [(score.value or 0, row.name) for row in rows for score in row.scores if score.place]
        has_scores = championship.method != Championship.Method.PLACE
        return Result(
            name=championship.name,
            title=_("Final standings") if is_final else after % {"count": len(events)} if events else _("Standings"),
            date=events[-1].known_date if events else None,
            location="",
            is_final=is_final,
            is_season=True,
            has_teams=championship.ranks_pairs,
            total_heading=_("Average") if is_average else _("Total"),
            unit=unit,
            columns=[
                str(number) if event.undated else date_format(event.date, _("j M"))
                for number, event in enumerate(events, 1)
            ],
            lines=lines,
            podium=podium_of(lines),
            numbers=Numbers(len(rows), len(events), top_score=best_of(scores) if has_scores else None),
            parts=self._winners_of_events(rows),
            notes=self._notes(),
            legend=legend_of(lines),
            warning=self._warning(),
            simulated=_("A simulated season, with made-up players.") if championship.simulated else "",
        )

    def _winners_of_events(self, rows: list[SeasonLine]) -> list[Part]:
        games = [
            Game(
                event.name if event.undated else f"{event.name} · {date_format(event.date)}",
                [Side(row.name, figure(row.scores[index].value)) for row in rows if row.scores[index].place == 1],
            )
            for index, event in enumerate(self.standings.events)
        ]
        return [Part(_("First place in each event"), games)] if games else []

    def _notes(self) -> list[str]:
        best, notes = self.championship.count_best, []
        if self.championship.adds_places:
            notes.append(_("Places are added up, and the lowest total wins."))
        if best and best < len(self.standings.events):
            notes.append(ngettext("The best event counts.", "The best %(best)s events count.", best) % {"best": best})
        return notes

    def _warning(self) -> str:
        if any(Visibility(event).is_held for event in self.standings.events):
            return _("Held back until the prize-giving: only staff see this.")
        return "" if self.standings.current else _("The latest changes are being counted.")


def _line(row: SeasonLine) -> Line:
    return Line(
        place=place_label(row.rank, row.shared),
        prize_place=row.rank,
        medal=medal_of(row.rank),
        name=row.name,
        total=row.total,
        cells=[_cell(score) for score in row.scores],
        remark="" if row.rank else _("Too few events"),
    )


def _cell(score: Score) -> Cell:
    counts_though_missed = not score.place and score.value is not None
    return Cell(f"({figure(score.value)})" if counts_though_missed else figure(score.value), score.dropped)
