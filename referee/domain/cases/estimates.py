"""What a fault, a penalty or a correction did to the winning chances. It informs a referee, and decides nothing.

The evaluator is imported where it is used, so that numpy is not loaded until a referee asks.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from django.utils.translation import gettext as _

from games import engine
from games.descriptions import describe_play
from games.percentages import percent
from games.seating import Seating
from referee.domain.cases.evidence import Evidence
from referee.domain.cases.penalties import Assessment
from referee.domain.logs.watching import is_in_play
from referee.models import LogRevision, Ruling

Chances = tuple[float, ...]
Lines = Sequence[engine.Line]


@dataclass(frozen=True)
class Estimate:
    """One side's chance to win without something, and with it."""

    team: str
    without: float
    actual: float
    against: str = "before"  # or legal-move, playable-card, right-penalty or old-line
    instead: engine.Line | None = None
    instead_told: str = ""
    is_proposed: bool = False
    is_finding: bool = False

    @property
    def text(self) -> str:
        values = {"team": self.team, "without": percent(self.without), "actual": percent(self.actual)}
        if values["without"] == values["actual"]:
            did = _("Estimate: this hardly matters. The winning chances of %(team)s stay at %(actual)s.")
        elif self.is_proposed:
            did = _("Estimate: this would take the winning chances of %(team)s from %(without)s to %(actual)s.")
        elif self.actual > self.without:
            did = _("Estimate: this raised the winning chances of %(team)s from %(without)s to %(actual)s.")
        else:
            did = _("Estimate: this lowered the winning chances of %(team)s from %(without)s to %(actual)s.")
        compared = {
            "legal-move": _("It is compared with the best move that was allowed."),
            "playable-card": _("It is compared with the cards that could have been played."),
            "right-penalty": _("It is compared with the right penalty."),
            "old-line": _("It is compared with the log as it read before."),
            "before": _("It is compared with the moment before.") if self.is_finding else "",
        }[self.against]
        if self.instead_told:
            move = f"{self.instead_told.removesuffix('.')} ({self.instead})."
            compared = _("It is compared with this allowed move: %(move)s") % {"move": move}
        return " ".join(filter(None, [did % values, compared]))


@dataclass(frozen=True)
class Standing:
    """Each side's chance to win at one moment."""

    teams: Sequence[str]
    chances: Chances
    move: int | None = None

    @property
    def by_team(self) -> list[tuple[str, float]]:
        return list(zip(self.teams, self.chances, strict=True))


class Estimates:
    """For one table. Each is None where the position is not known, or the evaluator does not cover the rules."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        self.rules = evidence.rules
        self.accuracy = engine.accuracy(self.rules)
        self.teams = [side.name for side in evidence.table.sides]

    @property
    def _game(self) -> engine.Game | None:
        return self.evidence.game if self.evidence.steps and self.accuracy != "absent" else None

    @cached_property
    def by_move(self) -> dict[int, Estimate]:
        """For the lines of the log that have a finding, are a penalty, or set the pawns."""
        return self._by_move(self._game) if self._game else {}

    @property
    def interventions(self) -> list[tuple[int, engine.Step]]:
        """The log's penalties and corrections of the board, each with its move."""
        return [each for each in enumerate(self.evidence.steps, 1) if each[1].line.kind in ("talk", "position")]

    @cached_property
    def broken_off(self) -> Standing | None:
        """The chances at the last known position of a game that nobody has won."""
        if self._game is None or self.evidence.steps[-1].after.ended == "won":
            return None
        move, chances = [(move, each) for move, each in enumerate(_game_chances(self._game)) if each][-1]
        return Standing(self.teams, chances, move)

    @cached_property
    def may_be_printed(self) -> bool:
        """Whether the game is over, since its teams sign the report. A referee who gave the result has ended it."""
        table = self.evidence.table
        return not is_in_play(table) or bool(table.result and table.result.rulings.exists())

    def of_proposal(self, seat: str, assessment: Assessment) -> Estimate | None:
        if assessment.position is None or assessment.game_over:
            return None
        estimate = None
        if self._game and assessment.after is not None:
            estimate = self._of_change(self._game, assessment.after, [], [engine.Line("talk", seat)], self.teams)
        estimate = estimate or of_penalty(self.rules, assessment.position, seat)
        return estimate and replace(estimate, is_proposed=True)

    def of_ruling(self, ruling: Ruling) -> Estimate | None:
        """For a penalty or a correction of the log, at the moment that it was given for."""
        if self.accuracy == "absent":
            return None
        if ruling.kind == Ruling.Kind.CORRECT_LOG:
            estimate = self._in_the_log(ruling)
            return estimate and replace(estimate, against="old-line")
        if ruling.kind != Ruling.Kind.PENALTY:
            return None
        if estimate := self._in_the_log(ruling):
            return estimate
        position = _read(self.rules, ruling.position)
        if position is None or ruling.square not in position.pawns:
            return None
        return of_penalty(self.rules, position, position.pawns[ruling.square])

    def _in_the_log(self, ruling: Ruling) -> Estimate | None:
        game = self._as_left_by(ruling)
        if game is None or ruling.move is None:
            return None
        try:
            old = [engine.parse_line(self.rules, line) for line in ruling.old_line.splitlines()]
        except engine.EngineError:  # the event's rules were corrected since
            return None
        new = game.lines[ruling.move - 1 :][: len(ruling.new_line.splitlines())]
        return self._of_change(game, ruling.move - 1, old, new, self._teams_at(ruling))

    def _of_change(self, game: engine.Game, after: int, old: Lines, new: Lines, teams: list[str]) -> Estimate | None:
        """Compares two ways in which the game goes on `after` a move."""
        without, actual = (
            _game_chances(replace(game, lines=[*game.lines[:after], *lines], numbers=()))[-1] for lines in (old, new)
        )
        if without is None or actual is None:
            return None
        seat = next((line.seat for line in (*old, *new) if line.seat), None)
        side = _side(self.rules, seat, without, actual)
        return Estimate(teams[side], without[side], actual[side])

    def _as_left_by(self, ruling: Ruling) -> engine.Game | None:
        """None if that log has been set aside, or can no longer be read."""
        log = self.evidence.log
        if log is None or ruling.log_revision is None:
            return None
        game = log.game(ruling.log_revision)
        return None if game.errors else game

    def _teams_at(self, ruling: Ruling) -> list[str]:
        """A log whose sides were swapped later had them the wrong way round at the time."""
        assert self.evidence.log is not None
        swaps = self.evidence.log.revisions.filter(number__gt=ruling.log_revision, kind=LogRevision.Kind.SWAP)
        return self.teams[::-1] if swaps.count() % 2 else self.teams

    def _by_move(self, game: engine.Game) -> dict[int, Estimate]:
        from games.review import effects

        found = {}
        for effect in effects(game):
            step, instead = self.evidence.steps[effect.move - 1], effect.instead
            side = _side(self.rules, effect.seat, effect.without, effect.actual)
            told = ""
            if instead and instead.kind == "play":
                told = describe_play(self.rules, step.before.position, instead, self.evidence.seating)
            chances = effect.without[side], effect.actual[side]
            found[effect.move] = Estimate(
                self.teams[side], *chances, effect.against, instead, told, is_finding=bool(step.findings)
            )
        return found


def of_penalty(
    rules: engine.Rules, position: engine.Position, seat: str, *, is_proposed: bool = False
) -> Estimate | None:
    """On a bare position, whose colours say nothing about who sits where."""
    without = _chances(rules, position)
    actual = _chances(rules, engine.discussion_penalty(rules, position, seat).after)
    if without is None or actual is None:
        return None
    side = _side(rules, seat, without, actual)
    return Estimate(_("the penalised side"), without[side], actual[side], is_proposed=is_proposed)


def of_position(rules: engine.Rules, text: str) -> Standing | None:
    position = _read(rules, text)
    chances = None if position is None else _chances(rules, position)
    return Standing([Seating().team(seats) for seats in rules.sides], chances) if chances else None


def _read(rules: engine.Rules, text: str | None) -> engine.Position | None:
    """None if it does not fit the board since the event's rules were corrected."""
    try:
        return None if text is None else engine.parse_position(rules, text)
    except engine.EngineError:
        return None


def _side(rules: engine.Rules, seat: str | None, without: Chances, actual: Chances) -> int:
    """That of the seat, or else the one that gained."""
    if seat:
        return rules.sides.index(rules.side_of(seat))
    return max(range(len(actual)), key=lambda side: actual[side] - without[side])


def _chances(rules: engine.Rules, position: engine.Position) -> Chances | None:
    if engine.accuracy(rules) == "absent":
        return None
    from games.review import chances

    return chances(rules, position)


def _game_chances(game: engine.Game) -> tuple[Chances | None, ...]:
    from games.review import game_chances

    return game_chances(game)
