"""The games behind an event's standings, read back from its rows, so that the two cannot disagree."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.domain.entries.names import Listing
from tournaments.domain.sharing.result import Feat, Game, Numbers, Part, Side, Win, best_of
from tournaments.domain.standings.final_places import took_part
from tournaments.domain.standings.stage_ranking import StageRanking
from tournaments.formatting import figure, translated
from tournaments.models import Event, Stage, Table
from tournaments.pairing import FORMATS
from tournaments.ranking import Number, Outcome, RoundScore, Scheme
from tournaments.ranking.scoring import PLAYED

# The rounds of a larger event would be hundreds of pages.
MOST_TABLES_LISTED = 2_500
# A top score that was made more often is simply what a win earns.
MOST_TOP_SCORES = 3
WINS = (Outcome.WON, Outcome.NO_SHOW_WIN)


class Seated(NamedTuple):
    """One side of one table."""

    name: str
    score: RoundScore


@dataclass(frozen=True)
class Games:
    """`tables` has each table's sides, the best first, by round and table. `byes` has the names by round."""

    tables: dict[tuple[int, int], list[Seated]]
    byes: dict[int, list[Seated]]
    entrants: int
    only_wins: list[str]

    @property
    def are_too_many(self) -> bool:
        return len(self.tables) > MOST_TABLES_LISTED

    def is_out(self, round_number: int) -> bool:
        """Whether a table of that round has no result yet."""
        sides = (sides for (number, _table), sides in self.tables.items() if number == round_number)
        return any(first.score.outcome is Outcome.NO_RESULT for first, *_others in sides)

    def numbers(self, scheme: Scheme, final: RoundScore | None, is_knock_out: bool) -> Numbers:
        """`final` is the winner's last game, if the event ended in a knock-out. `is_knock_out` says that it was one."""
        played = {at: sides for at, sides in self.tables.items() if sides[0].score.outcome in PLAYED}
        # One who lost the final gets the first prize if the other withdrew.
        last_game = played.get((final.round, final.table or 0), []) if final and final.outcome is Outcome.WON else []
        return Numbers(
            entrants=self.entrants,
            rounds=len({round_number for round_number, _table in played}),
            games=len(played),
            pawns=sum(side.score.pawns_for or 0 for sides in played.values() for side in sides),
            top_score=_top_score(played.values()) if scheme.per_pawn or scheme.entered_points else None,
            biggest_wins=_biggest_wins(played.values()),
            only_wins=() if is_knock_out else self.only_wins,
            final=_win(last_game) if len(last_game) == 2 else None,
        )

    def parts(self, event: Event, stages: Mapping[int, Stage]) -> list[Part]:
        """Each round with its tables."""
        if self.are_too_many:
            return []
        labelled = Table.objects.filter(round__event=event).exclude(label="")
        labels = {
            (round_number, number): FORMATS[stages[stage].format].label_title(label)
            for round_number, number, stage, label in labelled.values_list(
                "round__number", "number", "round__stage__number", "label"
            )
        }
        rounds: dict[int, list[Game]] = defaultdict(list)
        for (round_number, number), sides in sorted(self.tables.items()):
            title = _("Table %(number)s") % {"number": number}
            label = labels.get((round_number, number))
            rounds[round_number].append(Game(f"{title} · {translated(label)}" if label else title, _sides(sides)))
        for round_number, free in self.byes.items():
            rounds[round_number] += [Game(_("Bye"), _sides([side])) for side in free]
        return [Part(_("Round %(number)s") % {"number": number}, games) for number, games in sorted(rounds.items())]


def games_of(stages: list[StageRanking], names: Mapping[int, Listing]) -> Games:
    tables: dict[tuple[int, int], list[Seated]] = defaultdict(list)
    byes: dict[int, list[Seated]] = defaultdict(list)
    for entry, score in _scores(stages):
        name = " & ".join(names[number].name for number in (entry, score.partner or 0) if number in names)
        if score.outcome is Outcome.BYE:
            byes[score.round].append(Seated(name, score))
        elif score.table is not None and (score.partner is None or entry < score.partner):
            tables[score.round, score.table].append(Seated(name, score))
    for sides in tables.values():
        sides.sort(key=lambda side: (side.score.place is None, side.score.place or 0))
    entrants = {row.entry for stage in stages for row in stage.rows if took_part(row)}
    return Games(dict(tables), dict(byes), len(entrants), _only_wins(stages, names))


def _only_wins(stages: list[StageRanking], names: Mapping[int, Listing]) -> list[str]:
    """Those who won in every round in which they could play, and in more than one."""
    outcomes: dict[int, list[Outcome]] = defaultdict(list)
    for entry, score in _scores(stages):
        if score.outcome not in (Outcome.BYE, Outcome.NO_RESULT):
            outcomes[entry].append(score.outcome)
    out = {row.entry for stage in stages for row in stage.rows if row.disqualified}
    won_all = (entry for entry, own in outcomes.items() if len(own) > 1 and set(own).issubset(WINS))
    return [names[entry].name for entry in won_all if entry in names and entry not in out]


def _scores(stages: list[StageRanking]) -> Iterator[tuple[int, RoundScore]]:
    return ((row.entry, score) for stage in stages for row in stage.rows for score in row.rounds)


def _top_score(tables: Collection[list[Seated]]) -> Feat | None:
    """The best score of one game, if it stands out."""
    scores = [(side.score.points or 0, side.name) for sides in tables for side in sides]
    best = best_of(scores)
    times = sum(points == best.points for points, _name in scores) if best else 0
    return best if times <= MOST_TOP_SCORES and times < len(tables) else None


def _biggest_wins(tables: Iterable[list[Seated]]) -> list[Win]:
    """By the margin and then by the winner's figure, at tables of two sides."""

    def size(sides: list[Seated]) -> tuple[Number, Number]:
        winner, loser = map(_on_the_slip, sides)
        return winner - loser, winner

    won = [sides for sides in tables if len(sides) == 2 and size(sides)[0] > 0]
    biggest = max(map(size, won), default=None)
    return [_win(sides) for sides in won if size(sides) == biggest]


def _on_the_slip(side: Seated) -> Number:
    return (side.score.points or 0) if side.score.pawns_for is None else side.score.pawns_for


def _win(sides: list[Seated]) -> Win:
    return Win(sides[0].name, sides[1].name, "-".join(figure(_on_the_slip(side)) for side in sides))


def _sides(sides: list[Seated]) -> list[Side]:
    return [Side(name, _figures(score), score.outcome in WINS) for name, score in sides]


def _figures(score: RoundScore) -> str:
    """As on the page of the tables: the pawns home, and then the points."""
    if score.outcome is Outcome.NO_RESULT:
        return "…"
    if score.outcome is Outcome.ABSENT:
        return _(score.title)
    points = f"{figure(score.points)} {_('pts')}"
    return f"{score.pawns_for} ({points})" if score.outcome in PLAYED and score.pawns_for is not None else points
