"""A row of the standings, with all that a page needs to show how each figure came about."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from tournaments.ranking.exact import Number
from tournaments.ranking.scoring import OUTCOMES, Outcome

_OUTCOME_BY_NAME = {outcome.value: outcome for outcome in Outcome}


class RoundScore(NamedTuple):
    """One entry's round. A figure that the round does not have is None: no result is not 0-0."""

    round: int
    outcome: Outcome
    table: int | None = None
    partner: int | None = None
    opponents: tuple[int, ...] = ()
    points: Number | None = None
    pawns_for: int | None = None
    pawns_against: int | None = None
    place: int | None = None
    averaged: bool = False
    dropped: bool = False
    opponents_points: Number | None = None
    head_to_head: int | None = None

    @property
    def title(self) -> str:
        """The outcome in words, as a template to translate."""
        return OUTCOMES[self.outcome]


class Row(NamedTuple):
    """`behind_on` and `ahead_on` name the tie-break that parts it from the rows above and below, if one does."""

    rank: int
    entry: int
    points: Number
    wins: int
    draws: int
    losses: int
    played: int
    pawns_for: int
    pawns_against: int
    adjustment: Number
    withdrawn: bool
    disqualified: bool
    shared: bool
    behind_on: str
    ahead_on: str
    tie_breaks: Mapping[str, Number | None]
    rounds: tuple[RoundScore, ...]

    @property
    def pawn_difference(self) -> int:
        return self.pawns_for - self.pawns_against

    @property
    def competing(self) -> bool:
        """Whether it can win a prize or go through."""
        return not (self.withdrawn or self.disqualified)

    def to_json(self) -> list[Any]:
        """Values by position, as standings are stored after every result. A new field goes last in a round."""
        rounds = [[r.round, r.outcome.value, r.table, r.partner, list(r.opponents), *r[5:]] for r in self.rounds]
        return [*self[:-2], [list(figure) for figure in self.tie_breaks.items()], rounds]

    @classmethod
    def from_json(cls, data: Sequence[Any]) -> "Row":
        *figures, tie_breaks, stored_rounds = data
        rounds = tuple(
            RoundScore(number, _OUTCOME_BY_NAME[outcome], table, partner, tuple(opponents), *rest)
            for number, outcome, table, partner, opponents, *rest in stored_rounds
        )
        return cls._make([*figures, dict(tie_breaks), rounds])


def rows_to_json(rows: Iterable[Row]) -> list[list[Any]]:
    return [row.to_json() for row in rows]


def rows_from_json(data: Iterable[Sequence[Any]]) -> list[Row]:
    return [Row.from_json(row) for row in data]
