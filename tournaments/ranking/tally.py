"""What goes into the standings, and each entry's running totals."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from tournaments.ranking.exact import Exact, Number, average, exact
from tournaments.ranking.scheme import Scheme
from tournaments.ranking.scoring import PLAYED, Outcome, SideScore, score, score_bye
from tournaments.ranking.slip import Side, Slip

ByeRule = Literal["scored", "neutral", "free"]
"""`scored` follows the scheme. `neutral` also adds the entry's own total to its opponents' points. `free` earns 0."""


@dataclass(frozen=True, slots=True)
class Entry:
    """`play_off` is a place that the organiser entered, 1 being best. A deduction is a negative `adjustment`."""

    number: int
    withdrawn: bool = False
    play_off: int | None = None
    adjustment: Number = 0
    disqualified: bool = False


@dataclass(frozen=True, slots=True)
class Table:
    number: int
    sides: Sequence[Side]
    slip: Slip | None = None


@dataclass(frozen=True, slots=True)
class Round:
    number: int
    tables: Sequence[Table] = ()
    byes: Sequence[int] = ()


@dataclass(slots=True)
class Game:
    """An entry's part in a round for which it was drawn. `scores` has one for each of the table's `sides`."""

    score: SideScore
    table: int | None = None
    partner: int | None = None
    opponents: tuple[int, ...] = ()
    sides: Sequence[Side] = ()
    scores: Sequence[SideScore] = ()
    points: Exact = 0
    dropped: bool = False
    opponents_points: Exact | None = None
    head_to_head: int | None = None

    def merit(self) -> tuple[Exact, bool, int]:
        difference = (self.score.pawns_for or 0) - (self.score.pawns_against or 0)
        return self.points, self.is_win(), difference

    def is_win(self) -> bool:
        return self.score.place == 1 and self.score.outcome is not Outcome.DRAWN


@dataclass(slots=True)
class Tally:
    entry: Entry
    games: dict[int, Game] = field(default_factory=dict)
    scored: list[Game] = field(default_factory=list)
    points: Exact = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    played: int = 0
    pawns_for: int = 0
    pawns_against: int = 0
    opponents_points: Exact = 0
    head_to_head: int = 0

    def per_game(self, figure: Exact) -> Exact:
        """A total as the average over the games that count, which a bye is not."""
        return average(figure, sum(game.table is not None and not game.dropped for game in self.scored))


def tally(
    entries: Iterable[Entry], rounds: Sequence[Round], scheme: Scheme, count_best: int | None, byes: ByeRule = "scored"
) -> list[Tally]:
    """Totals for `entries`. Others at their tables are opponents only, so a group can be ranked by itself."""
    tallies = {entry.number: Tally(entry) for entry in entries}
    scores_by_result: dict[object, list[SideScore]] = {}
    for round_ in rounds:
        for table in round_.tables:
            # Thousands of tables share a few dozen results, so each result is scored once.
            result = _result_by_seat(table)
            if result not in scores_by_result:
                scores_by_result[result] = _scores(table, scheme)
            _book_table(tallies, round_.number, table, scores_by_result[result])
        for number in round_.byes:
            if number in tallies:
                tallies[number].games[round_.number] = Game(
                    SideScore((number,), Outcome.BYE, 0) if byes == "free" else score_bye((number,), scheme)
                )
    for own in tallies.values():
        own.scored = [game for game in own.games.values() if game.score.outcome is not Outcome.NO_RESULT]
        _settle_points(own)
        if count_best:
            for game in sorted(own.scored, key=Game.merit, reverse=True)[count_best:]:
                game.dropped = True
        _add_up(own)
    points = {number: own.points for number, own in tallies.items()}
    for own in tallies.values():
        _add_opponents_points(own, points, byes)
    return list(tallies.values())


def _result_by_seat(table: Table) -> object:
    """Equal for tables with the same result, whoever sits there."""
    slip = table.slip
    if slip is None:
        return len(table.sides)
    counts = slip.points or slip.pawns
    seats = [side[0] for side in table.sides]
    order, absent = tuple(map(seats.index, slip.order)), tuple(map(seats.index, slip.absent))
    return slip.ended, tuple(map(counts.get, seats)), order, absent


def _scores(table: Table, scheme: Scheme) -> list[SideScore]:
    """Without their sides, so that other tables can share them."""
    if table.slip is None:
        return [SideScore((), Outcome.NO_RESULT, None)] * len(table.sides)
    return [own._replace(side=()) for own in score(table.slip, table.sides, scheme)]


def _book_table(tallies: dict[int, Tally], round_number: int, table: Table, scores: Sequence[SideScore]) -> None:
    sides = table.sides
    for seat, side in enumerate(sides):
        opponents = sides[1 - seat] if len(sides) == 2 else [n for other in sides if other != side for n in other]
        for index, number in enumerate(side):
            if number in tallies:
                partner = side[1 - index] if len(side) == 2 else None
                game = Game(scores[seat], table.number, partner, tuple(opponents), sides, scores)
                tallies[number].games[round_number] = game


def _settle_points(own: Tally) -> None:
    played_points: Exact = 0
    averaged = []
    for game in own.scored:
        if game.score.points is None:
            averaged.append(game)
            continue
        game.points = exact(game.score.points)
        if game.score.outcome in PLAYED:
            played_points += game.points
            own.played += 1
    for game in averaged:
        game.points = average(played_points, own.played)


def _add_up(own: Tally) -> None:
    own.points = exact(own.entry.adjustment)
    for game in own.scored:
        if game.dropped:
            continue
        own.points += game.points
        own.pawns_for += game.score.pawns_for or 0
        own.pawns_against += game.score.pawns_against or 0
        if game.score.outcome is Outcome.DRAWN:
            own.draws += 1
        elif game.is_win():
            own.wins += 1
        elif game.score.outcome is not Outcome.BYE:
            own.losses += 1


def _add_opponents_points(own: Tally, points: dict[int, Exact], byes: ByeRule) -> None:
    for game in own.scored:
        if game.opponents:
            # The mean, so that a larger table does not count for more.
            total: Exact = 0
            for number in game.opponents:
                total += points.get(number, 0)
            game.opponents_points = average(total, len(game.opponents))
            own.opponents_points += game.opponents_points
        elif byes == "neutral":
            # As if it had met an opponent exactly as strong as itself.
            game.opponents_points = own.points
            own.opponents_points += own.points
