"""A game as it stands after the last line of its log, without reading that log again for every move.

What is remembered goes by the text and the rules alone, so it is never out of date, whoever changed the log.
"""

import threading
from array import array
from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import sha256

from cachetools import LRUCache

from games import engine
from games.engine.game import TURN_KINDS
from games.engine.replaying import Table, unreadable
from games.engine.stepping import state_of, step_between
from games.log_text import read_under

MOMENTS = 7  # the present, and the six lines that a recorder can undo without a connection
# With several web processes, the others may have taken the latest moves.
LINES_BACK = 16
MOST_BYTES = 30_000_000
GAME_BYTES = 30_000
FINDING_BYTES = 1_000


@dataclass(frozen=True, slots=True)
class Guess:
    """Whose turn it seems to be after a gap: on from whoever played last, past those who have folded since."""

    first: int = 0  # in the order of turns
    folded: str = ""

    def after(self, order: Sequence[str], line: engine.Line, turn: str | None) -> "Guess":
        if turn:
            return Guess(order.index(turn))
        if line.kind == "gap":
            return Guess(self.first)
        if line.kind not in TURN_KINDS:
            return self
        # Somebody who folded and has cards again shows that there was a new deal.
        folded = "" if line.seat in self.folded else self.folded
        folded += line.seat if line.kind == "fold" else ""
        return Guess(order.index(line.seat) + (line.kind != "redraw"), folded)

    def seats(self, order: Sequence[str]) -> str:
        """Once round the table."""
        in_turn = "".join([*order[self.first :], *order[: self.first]])
        return "".join(seat for seat in in_turn if seat not in self.folded) or in_turn


@dataclass(frozen=True, slots=True)
class Moment:
    """The table after one line, or before the first."""

    state: engine.State
    step: engine.Step | None  # without its findings, which are in the verdict
    last_known: engine.Position
    to_come: str  # the seats of the turns that are left in this deal
    guess: Guess


@dataclass(frozen=True, slots=True)
class RunningGame:
    """The latest moments of a game, and its verdict so far. It is shared between threads, and never changed."""

    head: engine.Game  # without its lines
    numbers: Sequence[int]  # where each of the game's lines is in the text
    moments: tuple[Moment, ...]  # the last `MOMENTS`, ending with the present
    verdict: engine.Verdict
    table: Table | None  # to carry on from; None if more lines could change how the text is read

    @property
    def state(self) -> engine.State:
        return self.moments[-1].state

    def move_on_line(self, number: int) -> int | None:
        """Which move, counted from 1, is on this line of the text."""
        index = bisect_left(self.numbers, number)
        return index + 1 if index < len(self.numbers) and self.numbers[index] == number else None

    def size(self) -> int:
        """About so many bytes."""
        tags = sum(4 * len(name + value) for name, value in self.head.tags.items())
        findings = len(self.verdict.findings) + len(self.verdict.warnings)
        return GAME_BYTES + tags + 4 * len(self.numbers) + FINDING_BYTES * findings


_remembered: LRUCache[tuple[engine.Rules, bytes], RunningGame] = LRUCache(MOST_BYTES, RunningGame.size)
_lock = threading.Lock()


def running_game(text: str, rules: engine.Rules) -> RunningGame:
    """Replays the log under these rules, carrying on from an earlier text that it begins with if there is one."""
    earlier, known = _longest_known(text, rules)
    if known and earlier == text:
        return known
    game = _carried_on(known, text[len(earlier) :]) if known else None
    game = game or _from_the_start(text, rules)
    with _lock:
        # One entry a game, or the moves of quick tables would push out a table that thinks for long.
        _remembered.pop(_key(earlier, rules), None)
        _remembered[_key(text, rules)] = game
    return game


def _key(text: str, rules: engine.Rules) -> tuple[engine.Rules, bytes]:
    return rules, sha256(text.encode(errors="surrogatepass")).digest()


def _longest_known(text: str, rules: engine.Rules) -> tuple[str, RunningGame | None]:
    for _back in range(LINES_BACK + 1):
        key = _key(text, rules)
        with _lock:
            if known := _remembered.get(key):
                return text, known
        text = text[: text.rfind("\n", 0, -1) + 1]
    return text, None


def _from_the_start(text: str, rules: engine.Rules) -> RunningGame:
    game = read_under(text, rules)
    head = replace(game, lines=(), numbers=())
    table = Table(replace(head, dealer=game.first_dealer()))
    opening = _moment(table, None, engine.opening_position(game.rules), Guess())
    if game.errors:
        return RunningGame(head, (), (opening,), unreadable(game), None)
    running = _follow(RunningGame(head, (), (opening,), table.copy().close(), table), game.numbers, game.lines)
    ends_with_a_move = bool(game.lines) and game.numbers[-1] == len(text.splitlines())
    return running if ends_with_a_move and game.first_dealer() else replace(running, table=None)


def _carried_on(known: RunningGame, added: str) -> RunningGame | None:
    """None unless all that was added is lines as Keezen writes them. Anything else is for the reader of logs."""
    texts = added.splitlines()
    if known.table and len(known.numbers) + len(texts) <= engine.MAX_GAME_LINES:
        with suppress(engine.NotationError):
            lines = [engine.parse_line(known.head.rules, text) for text in texts]
            if added == "".join(f"{line}\n" for line in lines):
                first = known.numbers[-1] + 1
                return _follow(known, range(first, first + len(lines)), lines)
    return None


def _follow(known: RunningGame, numbers: Sequence[int], lines: Sequence[engine.Line]) -> RunningGame:
    assert known.table is not None
    table, rules, moments = known.table.copy(), known.head.rules, list(known.moments)
    before, last_known, guess = known.state, moments[-1].last_known, moments[-1].guess
    for left, number, line in zip(range(len(lines), 0, -1), numbers, lines, strict=True):
        if left == MOMENTS:
            before = state_of(table)
        table.follow([(number, line)])
        last_known = table.position or last_known
        guess = guess.after(rules.turn_order, line, table.turns.turn if table.ended == "open" else None)
        if left <= MOMENTS:
            step = step_between(rules, number, line, before, state_of(table))
            moments.append(_moment(table, step, last_known, guess))
            before = step.after
    all_numbers = array("I", known.numbers) + array("I", numbers)
    return RunningGame(known.head, all_numbers, tuple(moments[-MOMENTS:]), table.copy().close(), table)


def _moment(table: Table, step: engine.Step | None, last_known: engine.Position, guess: Guess) -> Moment:
    state = step.after if step else state_of(table)
    return Moment(state, step, last_known, "".join(reversed(table.turns.to_come)), guess)
