"""Who met whom in a stage, and how that went, as a grid."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from tournaments.domain.entries.names import Listing, entry_names
from tournaments.domain.standings.read import stored_ranking
from tournaments.domain.standings.stage_ranking import StageRanking
from tournaments.domain.standings.visibility import Visibility
from tournaments.models import Event, Stage
from tournaments.ranking import Number, Outcome, RoundScore, Row

MOST_IN_ANY_FORMAT = 24
MOST_IN_A_ROUND_ROBIN = 100


@dataclass(frozen=True)
class Meeting:
    """The scores are pawns home, or points where those are entered. A no-show has none."""

    round: int
    opponent: int
    outcome: str
    title: str
    score: Number | None
    against: Number | None


@dataclass(frozen=True)
class CrossRow:
    """`cells` has the meetings with each row's entry. Held standings have no `rank`, `points` or `adjustment`."""

    entry: int
    name: str
    rank: int | None
    points: Number | None
    cells: list[list[Meeting]]
    byes: list[RoundScore]
    adjustment: Number | None

    @property
    def meetings(self) -> list[Meeting]:
        return [meeting for cell in self.cells for meeting in cell]


@dataclass(frozen=True)
class CrossTable:
    group: str
    rows: list[CrossRow]

    @cached_property
    def has_byes(self) -> bool:
        return any(row.byes for row in self.rows)

    @cached_property
    def has_adjustments(self) -> bool:
        return any(row.adjustment for row in self.rows)


def has_cross_table(event: Event, stage: Stage) -> bool:
    """Whether the stage suits a cross table.

    Tables of two sides only, and no more entries than can be read side by side.
    """
    if event.results_only or event.sides_per_table != 2:
        return False
    most = MOST_IN_A_ROUND_ROBIN if stage.is_all_play_all else MOST_IN_ANY_FORMAT
    ranked = stored_ranking(event).stages.get(stage.number)
    if ranked is None or (stage.has_groups and not ranked.groups):
        return stage.has_groups or (stage.qualifiers or event.entries.count()) <= most
    return all(len(rows) <= most for rows in _pools(ranked).values())


def cross_tables(event: Event, stage: Stage, *, staff: bool = False) -> list[CrossTable]:
    """One for each group, or one for the stage. None until it has begun."""
    stored = stored_ranking(event)
    if not stored.after_round or stage.number not in stored.stages or not has_cross_table(event, stage):
        return []
    names = entry_names(event)
    visibility = Visibility(event, staff)
    pools = _pools(stored.stages[stage.number])
    return [
        CrossTable(group, _rows([row for row in rows if row.entry in names], names, visibility))
        for group, rows in pools.items()
    ]


def _pools(ranked: StageRanking) -> dict[str, list[Row]]:
    return ranked.groups or {"": ranked.rows}


def _rows(rows: list[Row], names: dict[int, Listing], visibility: Visibility) -> list[CrossRow]:
    held, in_points = visibility.is_held, visibility.event.scheme.entered_points
    rows = [row._replace(rounds=tuple(visibility.scores(row.rounds))) for row in rows]
    if held:
        rows.sort(key=lambda row: row.entry)
    figures = {
        (row.entry, score.round): score.points if in_points else score.pawns_for
        for row in rows
        for score in row.rounds
        if score.outcome in ("won", "lost", "drawn")
    }
    met: dict[tuple[int, int], list[Meeting]] = defaultdict(list)
    for row in rows:
        for score in row.rounds:
            for opponent in score.opponents:
                own, theirs = figures.get((row.entry, score.round)), figures.get((opponent, score.round))
                meeting = Meeting(score.round, opponent, score.outcome.value, score.title, own, theirs)
                met[row.entry, opponent].append(meeting)
    return [
        CrossRow(
            row.entry,
            names[row.entry].name,
            None if held else row.rank,
            None if held else row.points,
            [met.get((row.entry, other.entry), []) for other in rows],
            [score for score in row.rounds if score.outcome is Outcome.BYE],
            None if held else row.adjustment,
        )
        for row in rows
    ]
