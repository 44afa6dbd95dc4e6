"""A game as its replay page shows it. Move 0 is the opening position, and move N the moment after the Nth line."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any

from django.utils.translation import gettext as _

from games import engine
from games.descriptions import describe_state, describe_step
from games.engine.hands import Hands, revealed_hands
from games.picture import Scene
from games.seating import Seating


@dataclass(frozen=True)
class Moment:
    move: int
    step: engine.Step | None
    state: engine.State
    scene: Scene
    told: str  # what was just done
    outlook: str  # whose turn it is, or how the game ended
    findings: list[str]
    hands: Hands | None
    home: tuple[int, ...] | None  # for each side, as is `progress`
    progress: tuple[float, ...] | None
    chances: tuple[float, ...] | None  # to win, from 0 to 1

    def as_json(self) -> dict[str, Any]:
        names = ("move", "told", "outlook", "findings", "hands", "home", "progress", "chances")
        line = {"line": self.step.number, "text": str(self.step.line)} if self.step else {}
        return {name: getattr(self, name) for name in names} | line | {"scene": self.scene.as_json()}


@dataclass(frozen=True)
class Deal:
    number: int
    dealer: str | None
    moments: list[Moment]


@dataclass(frozen=True)
class SideCourse:
    """One side's line in the chart of progress, which is as wide as the number of moves and 100 high."""

    seats: tuple[str, ...]
    colour: str
    path: str


def _chances(game: engine.Game) -> tuple[tuple[float, ...] | None, ...]:
    from games.review import game_chances  # numpy is loaded only when somebody asks

    return game_chances(game)


class Replay:
    """Every moment of a game. Only a reader who may see winning chances gets it `with_chances`."""

    def __init__(self, game: engine.Game, seating: Seating, language: str, *, with_chances: bool = False) -> None:
        self.rules = game.rules
        self.seating = seating
        self.language = language
        self.timeline = engine.step_through(game)
        self.last_move = len(self.timeline.steps)
        self.accuracy = engine.accuracy(game.rules)
        self.chances = _chances(game) if with_chances and self.last_move and self.accuracy != "absent" else ()

    def moment(self, move: int) -> Moment:
        """A move that the game does not have gives the nearest that it has."""
        rules, move = self.rules, max(0, min(move, self.last_move))
        step = self.timeline.steps[move - 1] if move else None
        state = step.after if step else self.timeline.start
        return Moment(
            move=move,
            step=step,
            state=state,
            scene=Scene.after(rules, step) if step else Scene.at(rules, state),
            told=describe_step(rules, step, self.seating) if step else _("The game begins."),
            outlook=describe_state(state, self.seating),
            findings=[finding.message(self.language) for finding in step.findings] if step else [],
            hands=self._hands[move],
            home=engine.pawns_home(rules, state.position) if state.position else None,
            progress=engine.progress(rules, state.position) if state.position else None,
            chances=self.chances[move] if self.chances else None,
        )

    @cached_property
    def _hands(self) -> list[Hands | None]:
        return revealed_hands(self.timeline)

    @cached_property
    def moments(self) -> list[Moment]:
        return [self.moment(move) for move in range(self.last_move + 1)]

    @property
    def deals(self) -> list[Deal]:
        def deal_of(moment: Moment) -> engine.State:
            assert moment.step is not None
            return moment.step.after if moment.step.line.kind == "deal" else moment.step.before

        groups = [list(group) for _count, group in groupby(self.moments[1:], lambda each: deal_of(each).deal_count)]
        return [Deal(deal_of(group[0]).deal_count, deal_of(group[0]).dealer, group) for group in groups]

    @cached_property
    def findings(self) -> list[dict[str, Any]]:
        """Each with its `move`, which is None for a finding on a tag or in an unreadable log."""
        moves = {step.number: move for move, step in enumerate(self.timeline.steps, 1)}
        return [
            finding.as_json(self.language) | {"move": moves.get(finding.line)}
            for finding in self.timeline.verdict.findings
        ]

    @property
    def courses(self) -> list[SideCourse]:
        return [
            SideCourse(seats, self.seating.colours[seats[0]], self._path(side))
            for side, seats in enumerate(self.rules.sides)
        ]

    def _path(self, side: int) -> str:
        """The line breaks off where the position is not known."""
        pieces, pen = [], "M"
        for moment in self.moments:
            if moment.progress:
                pieces.append(f"{pen}{moment.move} {100 - moment.progress[side]:.1f}")
            pen = "L" if moment.progress else "M"
        return "".join(pieces)
