"""Points are added and compared as exact numbers, and leave this package as plain ints and floats."""

from fractions import Fraction
from typing import TypeGuard

Number = int | float
Exact = int | Fraction

MAX_POINTS = 1_000_000


def exact(number: Number) -> Exact:
    """The fraction that a float stands for: 0.1 is a tenth, and 333.3333333333333 a third of 1000."""
    if isinstance(number, int):
        return number
    return Fraction(number).limit_denominator(1_000_000)


def plain(number: Exact) -> Number:
    return number.numerator if number.denominator == 1 else float(number)


def average(total: Exact, count: int) -> Exact:
    """Nothing averages to 0. Whole answers stay ints, which are far quicker than fractions."""
    if count == 0:
        return 0
    return total // count if total % count == 0 else Fraction(total, count)


def is_whole(value: object, least: int, most: int) -> TypeGuard[int]:
    return isinstance(value, int) and not isinstance(value, bool) and least <= value <= most


def is_points(value: object, least: int = 0) -> TypeGuard[Number]:
    # NaN fails both comparisons.
    return isinstance(value, int | float) and not isinstance(value, bool) and least <= value <= MAX_POINTS
