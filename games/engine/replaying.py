"""Judging a log line by line."""

from collections.abc import Iterable
from copy import copy

from .cards import UNKNOWN, a_card
from .game import REPAIR_KINDS, STUCK_KINDS, Finding, Game, Line
from .messages import Message
from .moves import attempt
from .penalty import discussion_penalty
from .position import Position, opening_position, pawns_home, winner
from .search import Search
from .shuffle import HiddenFold, Shuffle
from .slips import as_written
from .turns import Turns
from .verdict import Verdict

_ABOUT_THE_BOARD = ("illegal-move", "must-play", "wrong-penalty")


def replay(game: Game) -> Verdict:
    """Plays the log through and reports every finding."""
    if game.errors:
        return unreadable(game)
    table = Table(game)
    table.follow(game.numbered())
    return table.close()


def unreadable(game: Game) -> Verdict:
    return Verdict(game.rules, "unreadable", game.errors, game.warnings, stopped=game.errors[0].line)


class Table:
    """What a spectator knows after each line."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.rules = game.rules
        self.position: Position | None = opening_position(game.rules)  # None once the replay cannot carry on
        self.turns = Turns(game.rules, game.first_dealer())
        self.ended = "open"
        self.winner: tuple[str, ...] = ()
        self._findings: dict[int, Finding] = {}
        self._shuffle: Shuffle | None = None  # None while cards cannot be counted
        self._stopped: int | None = None
        self._repaired = False
        self._line_missed = 0  # the out-of-turn line since which the position is in doubt
        self._after_end: Message | None = None
        self._take_new_pack()

    def follow(self, numbered_lines: Iterable[tuple[int, Line]]) -> None:
        """Judges the next lines. Nearly all are plays, which are handled in the loop itself for speed."""
        rules, to_come = self.rules, self.turns.to_come
        for number, line in numbered_lines:
            if line.kind != "play" or self.ended != "open":
                self._follow_other(number, line)
                continue
            seat = line.seat
            if to_come and to_come[-1] != seat:
                self._out_of_turn(number, seat, Message("not-your-turn", seat=seat, turn=to_come[-1]))
            if before := self.position:
                card = line.card
                after = attempt(rules, before, seat, card, line.move)
                if isinstance(after, Position):
                    self.position = after
                    if shuffle := self._shuffle:
                        shuffle.unseen[card] = unseen = shuffle.unseen[card] - 1
                        if unseen < 0:
                            self._report(number, "card-count", shuffle.too_many(seat, card), seat)
                    if after.finished is not before.finished:
                        self._check_for_winner(number)
                else:
                    self._slip(number, line, before, after)
            if to_come:
                to_come.pop()
                if not to_come and self.ended == "open":
                    self.turns.deal_again()
                    self._next_deal()

    @property
    def has_findings(self) -> bool:
        """Whether anything was found so far. Closing the table may find more."""
        return bool(self._findings)

    def copy(self) -> "Table":
        """Gives a table that can follow more lines, or be closed, without changing this one."""
        other = copy(self)
        other.turns = self.turns.copy()
        other._findings = self._findings.copy()
        other._shuffle = self._shuffle and self._shuffle.copy()
        return other

    def close(self) -> Verdict:
        self._close_shuffle()
        findings = [*self._findings.values(), *self._result_findings()]
        return Verdict(
            rules=self.rules,
            verdict="faults" if findings else "ok",
            findings=tuple(sorted(findings, key=lambda finding: finding.line)),
            warnings=self.game.warnings,
            ended=self.ended,
            winner=self.winner,
            position=self.position,
            stopped=self._stopped,
            repaired=self._repaired,
        )

    def _follow_other(self, number: int, line: Line) -> None:
        kind = line.kind
        if self.ended != "open":
            if self._after_end:
                self._findings[number] = Finding(number, "after-end", self._after_end)
                self._after_end = None
        elif kind in STUCK_KINDS:
            self._stuck(number, line)
        elif kind == "talk":
            self._talk(number, line)
        elif kind in REPAIR_KINDS:
            self._repair(line)
        else:
            self.ended = "time"
            self._after_end = Message("after-time", line=number)

    def _slip(self, number: int, line: Line, position: Position, reason: Message) -> None:
        after = as_written(self.rules, position, line.seat, line.card, line.move)
        # A pawn that is not there after a missed line was moved on that line, which already has its finding.
        if not (self._line_missed and reason.key in ("no-pawn", "empty-box") and after is None):
            self._report(number, "illegal-move", reason, line.seat)
        self._carry_on(number, after)
        self._check_for_winner(number)

    def _check_for_winner(self, number: int) -> None:
        self.winner = winner(self.rules, self.position) if self.position else ()
        if self.winner:
            self.ended = "won"
            self._after_end = Message("after-win", line=number)

    def _stuck(self, number: int, line: Line) -> None:
        seat, kind, turns = line.seat, line.kind, self.turns
        if turns.to_come and turns.to_come[-1] != seat:
            self._out_of_turn(number, seat, Message("not-your-turn", seat=seat, turn=turns.turn))
        elif kind != turns.when_stuck() and not self._may_follow_a_missed_redraw(kind):
            self._out_of_turn(number, seat, Message(f"must-{turns.when_stuck()}", seat=seat))
        if position := self.position:
            if line.cards:
                self._check_must_play(number, line, position)
            if turns.to_come:
                self._count_shown(number, line, position)
        if kind == "redraw":
            self._draw(1)
        if turns.take(seat, kind):
            self._next_deal()

    def _may_follow_a_missed_redraw(self, kind: str) -> bool:
        return self.turns.turn is None and self.rules.when_stuck == "redraw" and kind != "fold"

    def _check_must_play(self, number: int, line: Line, position: Position) -> None:
        search = Search(self.rules, position, line.seat)
        for card in dict.fromkeys(line.cards):
            if card != UNKNOWN and (move := search.first_move(card)):
                reason = Message("must-play", seat=line.seat, card=a_card(card), move=str(move))
                self._report(number, "must-play", reason, line.seat)
                return

    def _count_shown(self, number: int, line: Line, position: Position) -> None:
        seat, cards = line.seat, line.cards
        hidden = self.turns.hand(seat) if line.kind == "fold" else 1
        if len(cards) > hidden:
            reason = Message("large-fold", seat=seat, shown=len(cards), held=hidden)
            self._report(number, "card-count", reason, seat)
        elif shuffle := self._shuffle:
            for card in cards:
                if card != UNKNOWN:
                    hidden -= 1
                    shuffle.unseen[card] -= 1
                    if shuffle.unseen[card] < 0:
                        self._report(number, "card-count", shuffle.too_many(seat, card), seat)
            if hidden:
                shuffle.folds.append(HiddenFold(number, seat, hidden, position))

    def _talk(self, number: int, line: Line) -> None:
        position = self.position
        if position is None:
            return
        penalty = discussion_penalty(self.rules, position, line.seat)
        if line.square is None or line.square == penalty.square:
            self.position = penalty.after
            return
        self._report(number, "wrong-penalty", Message("wrong-penalty", square=line.square, rule=penalty.reason), None)
        self._carry_on(number, position.without(line.square) if line.square in position.pawns else None)

    def _repair(self, line: Line) -> None:
        self._repaired = True
        if line.kind == "position":
            self.position = line.position
            self._stopped = None
            self._line_missed = 0
        elif line.kind == "gap":
            self._lose_track()
        else:
            self._shuffle = None
            self.turns.restart(line.seat, line.deal)
            self._next_deal()

    def _out_of_turn(self, number: int, seat: str, reason: Message) -> None:
        self._report(number, "out-of-turn", reason, seat)
        self._line_missed = self._line_missed or number
        self._lose_track()

    def _lose_track(self) -> None:
        self.turns.lose_track()
        self._shuffle = None

    def _carry_on(self, number: int, position: Position | None) -> None:
        self.position = position
        if position is None:
            self._stopped = number
            if self._shuffle:
                self._shuffle.spoilt = True

    def _report(self, number: int, code: str, reason: Message, seat: str | None) -> None:
        """A line keeps its first finding, and nothing is judged while the position is unknown."""
        if 0 < self._line_missed < number and code in _ABOUT_THE_BOARD:
            reason, seat = Message("after-missed-line", finding=reason, line=self._line_missed), None
        if self.position is not None:
            self._findings.setdefault(number, Finding(number, code, reason, seat))
        if self._shuffle:
            self._shuffle.spoilt = True

    def _next_deal(self) -> None:
        if self.turns.deal == 1 and self.rules.family.copies is None:
            self._close_shuffle()
            self._take_new_pack()
        else:
            self._draw(self.turns.dealt)

    def _take_new_pack(self) -> None:
        self._shuffle = Shuffle(self.rules)
        self._shuffle.spoilt = self.position is None
        self._draw(self.turns.dealt)

    def _draw(self, cards: int) -> None:
        if self._shuffle and not self._shuffle.draw(cards):
            self._close_shuffle()

    def _close_shuffle(self) -> None:
        if self._shuffle and (finding := self._shuffle.false_fold()):
            self._findings[finding.line] = finding
        self._shuffle = None

    def _result_findings(self) -> list[Finding]:
        claim = self.game.result
        if claim is None or self.position is None:
            return []
        replayed = pawns_home(self.rules, self.position)
        if tuple(claim) == replayed:
            return []
        reason = Message("result-mismatch", claimed=dashed(claim), replayed=dashed(replayed))
        return [Finding(self.game.result_line, "result-mismatch", reason)]


def dashed(result: tuple[int, ...]) -> str:
    return "-".join(str(pawns) for pawns in result)
