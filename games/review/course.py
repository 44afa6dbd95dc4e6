"""A replayed game together with its chances: what a review and the effects of faults are both worked out from."""

from games.engine import Game, Position, Rules, Step, step_through
from games.engine.turns import Turns

from .evaluator import Chances, Evaluator, both_sides, evaluator_for
from .situations import CardsKnown, Situation, public_cards


class Course:
    """Index N of `situations` and `first_side` is the moment after N lines. None stands for an unknown position."""

    def __init__(self, game: Game, evaluator: Evaluator) -> None:
        self.rules = game.rules
        self.evaluator = evaluator
        self.timeline = timeline = step_through(game)
        states = [timeline.start, *(step.after for step in timeline.steps)]
        self.situations = [
            Situation(state.position, cards) if state.position else None
            for state, cards in zip(states, public_cards(game), strict=True)
        ]
        found = iter(evaluator.first_side([situation for situation in self.situations if situation]))
        self.first_side = [next(found) if situation else None for situation in self.situations]

    @property
    def chances(self) -> tuple[Chances | None, ...]:
        return tuple(None if chance is None else both_sides(chance) for chance in self.first_side)


def course_of(game: Game) -> Course | None:
    """Gives None for an unreadable game, and for rules that have no figures."""
    evaluator = None if game.errors else evaluator_for(game.rules)
    return Course(game, evaluator) if evaluator else None


def game_chances(game: Game) -> tuple[Chances | None, ...]:
    """Gives each side's chance to win at the start and after each line, or nothing if the game has no figures."""
    course = course_of(game)
    return course.chances if course else ()


def chances(rules: Rules, position: Position) -> Chances | None:
    """Gives each side's chance to win from the board alone, or None if these rules have no figures."""
    evaluator = evaluator_for(rules)
    if evaluator is None:
        return None
    [chance] = evaluator.first_side([Situation(position, CardsKnown(rules, Turns(rules, None)))])
    return both_sides(chance)


def incident_kind(step: Step) -> str | None:
    """Gives the code of the line's finding, `penalty` or `correction`, or None for a line of ordinary play."""
    if step.findings:
        return step.findings[0].code
    return {"talk": "penalty", "position": "correction"}.get(step.line.kind) if step.before.ended == "open" else None
