"""Compares the totals and averages that a sheet states with its points."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from tournaments.score_sheets.figures import CENT, number, written
from tournaments.text import Sentence, gettext_noop


class Stated(NamedTuple):
    """One row's points, and its cell in a column of totals or averages."""

    row: int
    name: str
    points: Sequence[Decimal]
    cell: str

    @property
    def shown(self) -> Sentence | str:
        stated = number(self.cell)
        return self.cell[:30] if stated is None else written(stated)


def wrong_totals(rows: Sequence[Stated]) -> Iterator[Sentence]:
    wrong = [row for row in rows if not _is_total(row, None)]
    if len(wrong) > 1:
        for best in range(len(wrong[0].points) - 1, 0, -1):
            if _is_total(wrong[0], best) and all(_is_total(row, best) for row in rows):
                template = gettext_noop(
                    "The totals in the sheet count each row's best %(best)s evenings. "
                    "Keezen counts all, until you set “events that count” in the season's settings."
                )
                yield Sentence(template, best=best)
                return
    for row in wrong:
        template = gettext_noop("Row %(row)s: the total of %(name)s is %(stated)s, but the points add up to %(sum)s.")
        yield Sentence(template, row=row.row, name=row.name, stated=row.shown, sum=written(_sum(row.points)))


def wrong_averages(rows: Sequence[Stated], evenings: int) -> Iterator[Sentence]:
    """An average may be over the evenings attended or over all, and rounded."""
    for row in rows:
        if row.points and (stated := number(row.cell)) is not None:
            total, margin = _sum(row.points), Decimal(1 if stated == stated.to_integral() else "0.1")
            if all(abs(total / count - stated) >= margin for count in (len(row.points), evenings)):
                template = gettext_noop(
                    "Row %(row)s: the average of %(name)s is %(stated)s, but the points give %(mean)s."
                )
                mean = written(total / len(row.points))
                yield Sentence(template, row=row.row, name=row.name, stated=row.shown, mean=mean)


def _is_total(row: Stated, best: int | None) -> bool:
    stated = number(row.cell)
    if stated is None:
        return not any(map(str.isalnum, row.cell)) or not row.points
    return abs(_sum(sorted(row.points, reverse=True)[:best]) - stated) < CENT


def _sum(points: Sequence[Decimal]) -> Decimal:
    return sum(points, Decimal(0))
