"""What each fault, penalty and correction changed."""

from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean

from games.engine import Game, Line, Step, discussion_penalty, play_line

from .course import Course, course_of, incident_kind
from .evaluator import Chances, Option, both_sides, chance_of, options
from .situations import Situation, shown_cards

# Each takes a search, while a referee waits. Later ones are set against the moment before.
MOST_FAULTS_SEARCHED = 50


@dataclass(frozen=True)
class Effect:
    """The chances after a line, and what they would have been without the fault, penalty or correction on it."""

    move: int
    line: int
    seat: str | None
    kind: str  # the finding's code, `penalty` or `correction`
    without: Chances
    actual: Chances
    against: str  # what `without` stands for: legal-move, playable-card, right-penalty or before
    instead: Line | None = None

    def as_json(self) -> dict[str, object]:
        chances = {"without": list(self.without), "actual": list(self.actual)}
        return vars(self) | chances | {"instead": self.instead and str(self.instead)}


def effects(game: Game) -> tuple[Effect, ...]:
    """Gives an effect for each line with a finding, a penalty or a correction, where the position is known."""
    course = course_of(game)
    return effects_in(course) if course else ()


def effects_in(course: Course) -> tuple[Effect, ...]:
    found, faults = [], 0
    for move, step in enumerate(course.timeline.steps, 1):
        kind, before = incident_kind(step), course.situations[move - 1]
        earlier, actual = course.first_side[move - 1 : move + 1]
        if kind and before and earlier is not None and actual is not None:
            faults += bool(step.findings)
            by_the_rules = _by_the_rules(course, step, kind, before) if faults <= MOST_FAULTS_SEARCHED else None
            against, without, instead = by_the_rules or ("before", earlier, None)
            seat = step.findings[0].seat if step.findings else step.line.seat or None
            found.append(
                Effect(move, step.number, seat, kind, both_sides(without), both_sides(actual), against, instead)
            )
    return tuple(found)


def _by_the_rules(course: Course, step: Step, kind: str, before: Situation) -> tuple[str, float, Line | None] | None:
    """Gives what should have happened, with the first side's chance after it, if the log shows that."""
    seat = step.line.seat
    if kind == "wrong-penalty":
        penalty = discussion_penalty(course.rules, before.position, seat)
        [chance] = course.evaluator.first_side([before._replace(position=penalty.after)])
        return "right-penalty", chance, Line("talk", seat, square=penalty.square)
    if kind in ("illegal-move", "must-play") and (best := _best(course, before, seat, shown_cards(step.line))):
        chance, (card, move, _) = best
        return "legal-move", chance, play_line(course.rules, before.position, seat, card, move)
    # The log shows that a card was kept back, but not which.
    if kind == "false-fold" and step.findings[0].seat:
        unseen = [card for card, count in course.rules.pack.items() if before.cards.seen.count(card) < count]
        if playable := [best[0] for card in unseen if (best := _best(course, before, seat, [card]))]:
            return "playable-card", fmean(playable), None
    return None


def _best(course: Course, before: Situation, seat: str, cards: Iterable[str]) -> tuple[float, Option] | None:
    moves = options(before, seat, cards)
    weighed = zip(course.evaluator.first_side([move.after for move in moves]), moves, strict=True)
    return max(weighed, key=lambda each: chance_of(seat, each[0]), default=None)
