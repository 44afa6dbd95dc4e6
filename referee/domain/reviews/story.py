"""A stored review as people read it: in names, colours and cards."""

from dataclasses import dataclass, replace
from functools import cached_property

from django.utils.translation import gettext as _

from games import engine
from games.descriptions import describe_play, describe_step
from games.percentages import percent, whole_percent
from games.picture import Scene
from referee.domain.logs.reading import seating_of
from referee.domain.logs.verification import judge
from referee.models import Review, TableLog
from referee.models.reviews import Choice, Figures, PlayerFigures
from tournaments.domain.results.slips import side_lines

# A share of the chance to win that is smaller than this gets no credit for the result.
NOTABLE = 0.05


def review_of(log: TableLog) -> tuple[str, Figures | None]:
    """The review's state: `no-result`, `waiting`, `failed` or `ready`. Only the last has figures."""
    if log.table.result is None:
        return "no-result", None
    if log.review_owed:
        return "waiting", None
    # The log may have been changed and reviewed again since it was read.
    review = Review.objects.filter(log=log, log__revision=log.revision).first()
    return ("ready", review.figures) if review else ("failed", None)


@dataclass(frozen=True)
class Share:
    """What one cause added to a side's chance, in whole percent. `bar` is that from -50 to 50, beside the largest."""

    cause: str
    percent: int
    bar: float


@dataclass(frozen=True)
class TurningPoint:
    move: int
    told: str
    scene: Scene
    before: float
    after: float


@dataclass(frozen=True)
class ToldChoice:
    """Both scenes have their move drawn on the board as it stood before."""

    choice: Choice
    played: str
    other: str
    played_scene: Scene
    other_scene: Scene


@dataclass(frozen=True)
class PlayerStory:
    seat: str
    name: str
    is_on_top: bool
    figures: PlayerFigures
    best: ToldChoice | None
    costliest: ToldChoice | None


class Story:
    """The review of a game that has chances, seen from the side `top`: by default the winner's."""

    def __init__(self, log: TableLog, figures: Figures, top: int | None = None) -> None:
        game = log.game()
        self.log = log
        self.figures = figures
        self.rules = game.rules
        self.seating = seating_of(log.table, game)
        self.timeline = engine.step_through(game)
        self.names = [side.name for side in log.table.sides]
        self.chart = (figures.start, *figures.chances)
        self.verdict = self.timeline.verdict
        assert log.table.result is not None
        self.winner = _only([line.won for line in side_lines(log.event, log.table, log.table.result.as_slip)])
        self.top = (self.winner or 0) if top is None else top
        self.name = self.names[self.top]
        self.viewer = self.rules.sides[self.top][0]

    @property
    def is_unfinished(self) -> bool:
        """Also where the log goes on, but has lost track of the pawns for good."""
        return self.verdict.ended == "open" or self.chart[-1] is None

    @property
    def last_move(self) -> int:
        """The last one that has chances."""
        return max(move for move, chances in enumerate(self.chart) if chances)

    @property
    def differs_from_result(self) -> bool:
        return self._has_other_winner or judge(self.log, self.verdict).differs

    @property
    def _has_other_winner(self) -> bool:
        """Also where the result has no pawns to compare, as after a forfeit. On time, the most pawns home win."""
        home = self.verdict.result or ()
        winner = _only([pawns == max(home) for pawns in home])
        return winner is not None and winner != self.winner

    @property
    def has_gaps(self) -> bool:
        return None in self.chart

    @property
    def unnoted_folds(self) -> int:
        return sum(player.unnoted_folds for player in self.figures.players.values())

    @property
    def summary(self) -> str:
        """What won the game, in one sentence. It is empty unless the log leads up to the win that counts."""
        if self.winner is None or self.is_unfinished or self._has_other_winner:
            return ""
        last, words = self.chart[-1], _why_won(*self._causes(self.winner))
        assert last
        if last[self.winner] < 0.5 + NOTABLE:
            words = _("%(team)s won because time was up. Had the game gone on, their chance was %(chance)s.")
        return words % {"team": self.names[self.winner], "chance": percent(last[self.winner])}

    def _causes(self, side: int) -> tuple[float, float, float]:
        figures = self.figures
        assert figures.luck and figures.skill and figures.incidents
        return figures.luck[side], figures.skill[side], figures.incidents[side]

    @cached_property
    def ends(self) -> tuple[int, int]:
        """The side's first chance and its last, in whole percent."""
        known = [whole_percent(chances[self.top]) for chances in self.chart if chances]
        return known[0], known[-1]

    @property
    def shares(self) -> list[Share]:
        """They add up to the difference between the `ends`, also after rounding."""
        _luck, skill, incidents = (round(100 * cause) for cause in self._causes(self.top))
        first, last = self.ends
        causes = {_("Luck: the cards"): last - first - skill - incidents, _("Skill: the moves"): skill}
        if incidents:
            causes[_("Faults, penalties and corrections")] = incidents
        largest = max(50, *map(abs, causes.values()))
        return [Share(cause, added, 50 * added / largest) for cause, added in causes.items()]

    @cached_property
    def turning_points(self) -> list[TurningPoint]:
        return [self._turning_point(move) for move in self.figures.turning_points]

    def _turning_point(self, move: int) -> TurningPoint:
        step = self.timeline.steps[move - 1]
        *_earlier, before, after = (chances[self.top] for chances in self.chart[: move + 1] if chances)
        told = describe_step(self.rules, step, self.seating)
        if step.line.kind == "play" and step.before.position:
            scene = Scene.before(self.rules, step.before.position, step.line)
        else:
            scene = replace(Scene.after(self.rules, step), turn=step.line.seat)
        return TurningPoint(move, told, scene, before, after)

    @cached_property
    def players(self) -> list[PlayerStory]:
        """Those of the side on top come first."""
        own = self.rules.sides[self.top]
        seats = sorted(self.figures.players.items(), key=lambda each: (each[0] not in own, each[0]))
        return [
            PlayerStory(
                seat, self.seating.team([seat]), seat in own, each, *map(self._told, (each.best, each.costliest))
            )
            for seat, each in seats
        ]

    def _told(self, choice: Choice | None) -> ToldChoice | None:
        """None too where both moves would show the same percentage."""
        if choice is None or percent(choice.played_chance) == percent(choice.other_chance):
            return None
        rules, position = self.rules, self.timeline.steps[choice.move - 1].before.position
        assert position is not None
        lines = [engine.parse_line(rules, text) for text in (choice.played, choice.other)]
        played, other = (describe_play(rules, position, line, self.seating) for line in lines)
        played_scene, other_scene = (Scene.before(rules, position, line) for line in lines)
        return ToldChoice(choice, played, other, played_scene, other_scene)


def story_of(log: TableLog, figures: Figures | None, top: int | None = None) -> Story | None:
    """None where the review has no chances: for a game that the evaluator does not know, or without a readable move."""
    return Story(log, figures, top) if figures and figures.luck and any(figures.chances) else None


def _only(by_side: list[bool]) -> int | None:
    """The one side of which something holds, or None if there are more or none."""
    return by_side.index(True) if sum(by_side) == 1 else None


def _why_won(luck: float, skill: float, incidents: float) -> str:
    if incidents > max(luck, skill):
        return _("%(team)s won, and faults, penalties or corrections made the most difference.")
    if luck < -NOTABLE:
        return _("%(team)s won by playing better, in spite of the cards.")
    if skill < -NOTABLE:
        return _("%(team)s won thanks to the cards: the opponents played better.")
    if luck > 2 * skill:
        return _("%(team)s won mostly thanks to the cards.")
    if skill > 2 * luck:
        return _("%(team)s won mostly by playing better.")
    return _("%(team)s won with both better cards and better play.")
