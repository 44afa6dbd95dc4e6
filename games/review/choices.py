"""Judges each move against the other moves of the cards that its player is known to have held."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean

from games.engine import Line, play_line
from games.engine.cards import UNKNOWN
from games.engine.hands import revealed_hands

from .course import Course
from .evaluator import chance_of, options
from .situations import Situation

# Many times what a real game has. Without a limit, a made-up log full of jokers would take half an hour.
MOST_MOVES_WEIGHED = 50_000
# The highest of several estimates is too high on average, by about this much in an even game.
FLATTERY = 0.006


@dataclass(frozen=True)
class Choice:
    """A move beside the best of the others. The chances are those of the player's side, given the own cards."""

    move: int
    seat: str
    played: Line
    other: Line
    played_chance: float
    other_chance: float
    whole_hand: bool
    stake: float  # how far the best move was ahead of an average one

    @property
    def gain(self) -> float:
        """Negative if the other move was better."""
        return self.played_chance - self.other_chance

    @property
    def cost(self) -> float:
        """What the move gave away. Without taking off `FLATTERY`, those who play badly would seem lucky."""
        chance = (self.played_chance + self.other_chance) / 2
        return max(0.0, -self.gain - FLATTERY * 4 * chance * (1 - chance))

    def as_json(self) -> dict[str, object]:
        return vars(self) | {"played": str(self.played), "other": str(self.other)}


def choices_in(course: Course) -> list[Choice]:
    """Gives a choice for each faultless move that was not the only one."""
    turns, count = [], 0
    for turn in _turns_with_a_choice(course):
        count += len(turn[2])
        if count > MOST_MOVES_WEIGHED:
            break
        turns.append(turn)
    weighed = iter(course.evaluator.first_side([after for _, _, moves in turns for _, after in moves]))
    choices = []
    for number, whole_hand, moves in turns:
        played = moves[0][0]
        own, *others = (round(chance_of(played.seat, next(weighed)), 4) for _ in moves)
        other = moves[1 + others.index(max(others))][0]
        stake = round(max(own, *others) - fmean([own, *others]), 4)
        choices.append(Choice(number, played.seat, played, other, own, max(others), whole_hand, stake))
    return choices


def _turns_with_a_choice(course: Course) -> Iterator[tuple[int, bool, list[tuple[Line, Situation]]]]:
    """Gives the number of each such move, whether the whole hand is known, and the moves with the played one first."""
    hands = revealed_hands(course.timeline)
    for index, step in enumerate(course.timeline.steps):
        line, public, reached = step.line, course.situations[index], step.after.position
        if line.kind != "play" or step.findings or step.before.ended != "open" or not (public and reached):
            continue
        seat, position = line.seat, public.position
        hand = (hands[index] or {}).get(seat) or [line.card, UNKNOWN]
        known = [card for card in hand if card != UNKNOWN]
        before = Situation(position, public.cards.holding(seat, known))
        others = [
            (play_line(course.rules, position, seat, card, move), after)
            for card, move, after in options(before, seat, known)
            if card != line.card or after.position != reached
        ]
        if others:
            played = line, Situation(reached, before.cards.after(seat, "play", [line.card]))
            yield index + 1, known == hand, [played, *others]
