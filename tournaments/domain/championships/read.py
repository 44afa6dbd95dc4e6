"""Reads a championship's stored standings, for its organisers or for the public."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments.domain.championships.compute import counts, events_of, state_of
from tournaments.models import Championship, ChampionshipRow, Event, Player
from tournaments.ranking import Number
from tournaments.ranking.exact import exact, plain


class Score(NamedTuple):
    """A missed event has no place, and a value only where places are added up."""

    value: Number | None = None
    place: int | None = None
    dropped: bool = False


MISSED = Score()


@dataclass(frozen=True)
class SeasonLine:
    rank: int | None
    shared: bool
    players: list[Player]
    total: Number
    attended: int
    scores: list[Score]

    @property
    def name(self) -> str:
        return " & ".join(player.name for player in self.players)


@dataclass(frozen=True)
class SeasonStandings:
    """`events` are in the stored rows; `waiting` are the others that this reader may know of."""

    events: list[Event]
    waiting: list[Event]
    rows: QuerySet[ChampionshipRow]
    current: bool

    def lines(self, rows: Iterable[ChampionshipRow] | None = None) -> list[SeasonLine]:
        """All of them, or those of a page of `rows`."""
        keys = [str(event.uuid) for event in self.events]
        return [
            SeasonLine(
                row.rank,
                row.shared,
                [row.player, row.partner] if row.partner else [row.player],
                plain(exact(row.total)),
                row.attended,
                [Score(*row.scores[key]) if key in row.scores else MISSED for key in keys],
            )
            for row in (self.rows if rows is None else rows)
        ]


def season_standings(championship: Championship, *, public: bool) -> SeasonStandings:
    chosen = events_of(championship)
    stored = set(championship.public_events if public else championship.counted_events)
    rows = championship.rows.filter(public=public).select_related("player", "partner")
    events = [event for event in chosen if str(event.uuid) in stored and counts(event, public=public)]
    if len(events) < len(stored):
        # The totals include an event that has since been held, reopened or taken out: none until they are recounted.
        events, rows = [], rows.none()
    known = Event.objects.public().filter(championships=championship).order_by("date", "pk") if public else chosen
    waiting = [event for event in known if not counts(event, public=public)]
    current = championship.counted_state == state_of(championship, chosen)
    return SeasonStandings(events, waiting, rows, current and all(event.standings_are_current for event in events))


def as_sheet(standings: SeasonStandings) -> list[list[str | Number | None]]:
    """Scores stay numbers, so a column of its own names the dropped ones."""
    titles = [event.name if event.undated else f"{event.name} ({event.date.isoformat()})" for event in standings.events]
    sheet: list[list[str | Number | None]] = [[_("Rank"), _("Name"), _("Total"), _("Attended"), *titles, _("Dropped")]]
    for line in standings.lines():
        dropped = "; ".join(title for title, score in zip(titles, line.scores, strict=True) if score.dropped)
        sheet.append(
            [line.rank, line.name, line.total, line.attended, *(score.value for score in line.scores), dropped]
        )
    return sheet
