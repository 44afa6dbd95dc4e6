"""A whole game's review: the chances, the turning points, each player's moves, and luck against skill."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from games.engine import Game, accuracy

from .choices import Choice, choices_in
from .course import Course, course_of
from .evaluator import Chances
from .incidents import effects_in
from .situations import shown_cards

TURNING_POINTS = 3
# Two moves that differ by less than this are as good as each other, as far as the evaluator can tell.
NOTICEABLE = 0.005
# This share of each choice's stake is forgiven. Otherwise a side with many choices would seem worse than one with few.
ALLOWANCE = 0.1


@dataclass(frozen=True)
class PlayerReview:
    given_away: float  # in chance to win, over all moves
    choices: int
    best: Choice | None  # the move that was furthest ahead of the next best
    costliest: Choice | None
    unnoted_folds: int  # discards too; moves before them were judged against a part of the hand

    def as_json(self) -> dict[str, object]:
        moves = {"best": self.best, "costliest": self.costliest}
        return vars(self) | {name: each and each.as_json() for name, each in moves.items()}


@dataclass(frozen=True)
class Review:
    """For each side, `luck`, `skill` and `incidents` add up to its last chance minus its first."""

    accuracy: str
    start: Chances | None = None
    chances: tuple[Chances | None, ...] = ()
    luck: tuple[float, ...] | None = None
    skill: tuple[float, ...] | None = None
    incidents: tuple[float, ...] | None = None
    turning_points: tuple[int, ...] = ()
    players: dict[str, PlayerReview] = field(default_factory=dict)
    excitement: float = 0.0

    def as_json(self) -> dict[str, Any]:
        """Gives the keys of `keezen review --json`, but for `file` and `game`."""
        return {name: _listed(value) for name, value in vars(self).items()} | {
            "players": {seat: player.as_json() for seat, player in self.players.items()}
        }


def _listed(value: object) -> object:
    return [_listed(each) for each in value] if isinstance(value, tuple) else value


def review(game: Game) -> Review:
    """Reviews a game, finished or not. An unreadable one, or one whose rules have no figures, gets an empty review."""
    course = course_of(game)
    if course is None:
        return Review(accuracy(game.rules))
    start, *chances = course.chances
    known = [each[0] for each in (start, *chances) if each]
    choices = choices_in(course)
    players = {seat: _player(course, seat, choices) for seat in game.rules.letters}
    first, second = (
        sum(choice.cost - ALLOWANCE * choice.stake for choice in choices if choice.seat in side)
        for side in game.rules.sides
    )
    incidents = sum(effect.actual[0] - effect.without[0] for effect in effects_in(course))
    return Review(
        accuracy=accuracy(game.rules),
        start=start,
        chances=tuple(chances),
        luck=_for_both(known[-1] - known[0] - (second - first) - incidents),
        skill=_for_both(second - first),
        incidents=_for_both(incidents),
        turning_points=_turning_points(course),
        players=players,
        excitement=_excitement(known),
    )


def _for_both(first_side: float) -> tuple[float, ...]:
    # Adding zero turns -0.0 into 0.0.
    return round(first_side, 4) + 0.0, round(-first_side, 4) + 0.0


def _player(course: Course, seat: str, choices: list[Choice]) -> PlayerReview:
    own = [choice for choice in choices if choice.seat == seat]
    clear = sorted((choice for choice in own if abs(choice.gain) >= NOTICEABLE), key=lambda choice: choice.gain)
    unnoted = 0
    for step in course.timeline.steps:
        if step.line.seat == seat and step.line.kind in ("fold", "discard"):
            laid = step.before.cards_left[seat] if step.line.kind == "fold" and step.before.cards_left else 1
            unnoted += len(shown_cards(step.line)) < laid
    return PlayerReview(
        given_away=round(sum((choice.cost for choice in own), 0.0), 4),
        choices=len(own),
        best=clear[-1] if clear and clear[-1].gain > 0 else None,
        costliest=clear[0] if clear and clear[0].gain < 0 else None,
        unnoted_folds=unnoted,
    )


def _turning_points(course: Course) -> tuple[int, ...]:
    """Gives the moves that changed the chances most."""
    swings = {
        move: abs(after - before)
        for move, (before, after) in enumerate(pairwise(course.first_side), 1)
        if before is not None and after is not None and abs(after - before) >= NOTICEABLE
    }
    return tuple(sorted(sorted(swings, key=swings.__getitem__, reverse=True)[:TURNING_POINTS]))


def _excitement(chances: list[float]) -> float:
    """Gives the size of the swings, plus how far behind the side has been that led at the end. Length adds little."""
    swings = sum((after - before) ** 2 for before, after in pairwise(chances)) ** 0.5
    lowest = min(chances) if chances[-1] > 0.5 else 1 - max(chances)
    return round(float(swings + 2 * max(0.0, 0.5 - lowest)), 4)
