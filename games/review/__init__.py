"""Winning chances, luck against skill, and what a fault changed. It needs numpy, but no Django.

All figures are estimates, learnt from simulated players. docs/evaluator.md says what they mean.
"""

from .choices import Choice
from .course import chances, game_chances
from .evaluator import Chances
from .incidents import Effect, effects
from .matches import PLAYERS, simulate
from .reviewing import PlayerReview, Review, review

__all__ = [
    "PLAYERS",
    "Chances",
    "Choice",
    "Effect",
    "PlayerReview",
    "Review",
    "chances",
    "effects",
    "game_chances",
    "review",
    "simulate",
]
