"""What the evaluator made of a table's game. It is stored by seat, so it holds no names."""

from functools import cached_property
from typing import Literal

import msgspec
from django.db import models

from tournaments.models.fields import TypedJSONField

BySide = tuple[float, ...]


class Choice(msgspec.Struct):
    """A move beside another that the player could have made. Both are lines of a log."""

    move: int
    seat: str
    played: str
    other: str
    played_chance: float
    other_chance: float
    whole_hand: bool
    stake: float


class PlayerFigures(msgspec.Struct):
    given_away: float
    choices: int
    best: Choice | None
    costliest: Choice | None
    unnoted_folds: int


class Figures(msgspec.Struct):
    """A `games.review.Review`, which pages can read without loading the evaluator."""

    accuracy: Literal["trained", "approximate", "absent"]
    start: BySide | None
    chances: tuple[BySide | None, ...]
    luck: BySide | None
    skill: BySide | None
    incidents: BySide | None
    turning_points: tuple[int, ...]
    players: dict[str, PlayerFigures]
    excitement: float


class Review(models.Model):
    """It is out of date while its log has `review_owed`."""

    log = models.OneToOneField("TableLog", models.CASCADE, related_name="review")
    stored_figures = TypedJSONField(holds=Figures)
    excitement = models.FloatField(null=True, help_text="Only of a game that has figures and was played to its end.")

    def __str__(self) -> str:
        return str(self.log)

    @cached_property
    def figures(self) -> Figures:
        return msgspec.convert(self.stored_figures, Figures)
