"""Changes of one line that would leave a game without findings. They are only ever offered."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice

from .cards import JOKER
from .game import STUCK_KINDS, TURN_KINDS, Game, Line
from .messages import Message, NotationError
from .moves import attempt
from .narrowing import Narrowing
from .notation import as_short_line, parse_line, play_line, words_of
from .position import Position
from .replaying import Table, dashed
from .rules import Rules
from .search import Search
from .tags import format_tag
from .verdict import Verdict

MOST_REPAIRS = 5
# A wrong card in a fold may only show at the end of its shuffle, which has up to 110 cards.
LINES_BACK = 120
# A line too few or too many upsets the turns by the end of the next deal.
TURNS_BACK = 24
MOST_SEVENS = 200
# The lines that one search may replay, which keeps it short whatever the log.
EFFORT = 60_000
_STRIDE = 6
# Each word of a line is tried in every form, which takes long for a line that nobody could have played.
MOST_WORDS = 20
_WORD = re.compile(r"[^\s<>-]+")
_SQUARE = re.compile(r"[A-Z]H?\d+")
# These lines are wrong on any board, so no change to an earlier one can help.
_WRONG_IN_ITSELF = ("miscount", "no-walking", "cannot-start", "cannot-split", "cannot-swap", "seven-total")

# How unlikely each slip of the pen is.
ONE_DIGIT, ONE_NUMBER, ONE_WORD, LINE_TOO_MANY, LINE_TOO_FEW, OTHER_MOVE, OTHER_CARD = range(7)


@dataclass(frozen=True)
class Repair:
    """`change` says whether `text` takes the place of that line (`replace`), goes before it (`insert`) or is empty."""

    line: int
    text: str
    change: str = "replace"  # or insert, or delete

    def message(self, language: str = "en") -> str:
        return Message(f"repair-{self.change}", line=self.line, text=self.text).text(language)

    def as_json(self) -> dict[str, object]:
        """Gives it as `keezen verify --json` prints it, where a `change` is only named if it is not `replace`."""
        return {"line": self.line, "text": self.text} | ({} if self.change == "replace" else {"change": self.change})


def repairs(game: Game, verdict: Verdict) -> list[Repair]:
    """Gives up to five changes of one line after which the game is `ok`, likeliest first. `verdict` is its replay."""
    if not verdict.findings:
        return []
    if game.errors:
        return _of_unreadable(game)[:MOST_REPAIRS]
    numbered = list(game.numbered())
    first = next((finding for finding in verdict.findings if finding.code != "result-mismatch"), None)
    if first is None:
        return _of_result(game, numbered, verdict)[:MOST_REPAIRS]
    if sum(finding.reason.key in _WRONG_IN_ITSELF for finding in verdict.findings) > 1:
        return []
    # A false fold stands on the earliest fold, and any card up to the end of its shuffle may be the cause.
    at = next(index for index, (number, _) in enumerate(numbered) if number == first.line)
    ahead = range(at + 1, min(at + LINES_BACK, len(numbered)) if first.code == "false-fold" else 0)
    back = range(at - 1, at - 1 if first.reason.key in _WRONG_IN_ITSELF else max(at - LINES_BACK, 0) - 1, -1)
    trials = _Trials(game, numbered, min(back, default=at))
    trials.miscopied(at)
    if first.code in ("card-count", "false-fold") or not trials.found:
        trials.too_many(at)
        trials.too_few(at)
    if first.code in ("card-count", "false-fold") or not trials.found:
        for index in chain(back, ahead):
            trials.miscopied(index)
    if not trials.found:
        trials.other_moves(at, game.rules.cards)
        for index in back[:TURNS_BACK]:
            trials.too_many(index)
            trials.too_few(index)
        for index in back:
            trials.other_moves(index, [numbered[index][1].card])
    return trials.likeliest()[:MOST_REPAIRS]


def _of_unreadable(game: Game) -> list[Repair]:
    error, *others = game.errors
    if others or not error.text:
        return []
    numbered = sorted([*game.numbered(), (error.line, Line("gap"))], key=lambda each: each[0])
    at = [number for number, _ in numbered].index(error.line)
    trials = _Trials(replace(game, errors=()), numbered, at)
    if short := as_short_line(game.rules, error.text):
        trials.written_out(at, short)
    if not trials.found:
        with suppress(NotationError):
            trials.miscopied(at, " ".join(words_of(error.text)))
        trials.too_many(at)
    return trials.likeliest()


def _of_result(game: Game, numbered: list[tuple[int, Line]], verdict: Verdict) -> list[Repair]:
    trials = _Trials(game, numbered, len(numbered))
    if numbered:
        trials.too_few(len(numbered))
    return [*trials.likeliest(), Repair(game.result_line, format_tag("Result", dashed(verdict.result or ())))]


class _Trials:
    """Tries changes to a game's lines from index `first` on, and keeps those that work."""

    def __init__(self, game: Game, numbered: list[tuple[int, Line]], first: int) -> None:
        self.found: dict[Repair, int] = {}
        self._game = game
        self._rules = game.rules
        self._numbered = numbered
        self._effort = EFFORT
        turns = (index for index, (_, line) in enumerate(numbered) if line.kind in (*TURN_KINDS, "deal"))
        self._names_dealer = -1 if game.dealer else next(turns, len(numbered))
        table = self._opening(numbered)
        table.follow(numbered[:first])
        self._tables = {first: table}

    def likeliest(self) -> list[Repair]:
        """Equally likely ones stay in the order in which they were tried: nearest to the finding first."""
        return sorted(self.found, key=self.found.__getitem__)

    def miscopied(self, index: int, text: str = "") -> None:
        """Tries the line with one seat, card or square changed."""
        number, line = self._numbered[index]
        if self._effort > 0 and (text or line.kind in (*TURN_KINDS, "talk")):
            for cost, other in _one_word_changed(self._rules, text or str(line)):
                self._try(index, Repair(number, str(other)), other, cost)

    def other_moves(self, index: int, cards: Iterable[str]) -> None:
        """Tries every legal move of these cards in the line's place."""
        number, line = self._numbered[index]
        if line.kind == "play":
            for other in self._legal_lines(index, line.seat, cards):
                self._try(index, Repair(number, str(other)), other, OTHER_MOVE + (other.card != line.card))

    def written_out(self, index: int, short: Line) -> None:
        """Tries every move that fits a short line."""
        before = self._before(index)
        if (position := before.position) and (seat := short.seat or before.turns.turn):
            for move in Narrowing.of(self._rules, position, seat, short.card).told(short.cards).examples(MOST_SEVENS):
                line = play_line(self._rules, position, seat, short.card, move)
                self._try(index, Repair(self._numbered[index][0], str(line)), line, OTHER_MOVE)

    def too_many(self, index: int) -> None:
        self._try(index, Repair(self._numbered[index][0], "", "delete"), None, LINE_TOO_MANY)

    def too_few(self, index: int) -> None:
        """Tries everything that the player whose turn it is could have done before this line."""
        turns = self._before(index).turns
        number = self._numbered[index][0] if index < len(self._numbered) else self._numbered[-1][0] + 1
        if seat := turns.turn:
            for line in chain(self._legal_lines(index, seat, self._rules.cards), [Line(turns.when_stuck(), seat)]):
                self._try(index, Repair(number, str(line), "insert"), line, LINE_TOO_FEW)

    def _legal_lines(self, index: int, seat: str, cards: Iterable[str]) -> Iterator[Line]:
        if (position := self._before(index).position) and self._effort > 0:
            search = Search(self._rules, position, seat)
            for card in sorted(cards, key=JOKER.__eq__):
                sevens = islice(search.sevens(), MOST_SEVENS if self._rules.powers[card].split else 0)
                for move, _ in chain(search.outcomes(card), sevens):
                    self._effort -= _STRIDE
                    yield play_line(self._rules, position, seat, card, move)

    def _opening(self, numbered: list[tuple[int, Line]]) -> Table:
        return Table(replace(self._game, lines=[line for _, line in numbered]))

    def _before(self, index: int) -> Table:
        for known in range(max(self._tables), index):
            self._tables[known + 1] = table = self._tables[known].copy()
            table.follow([self._numbered[known]])
        return self._tables[index]

    def _try(self, index: int, repair: Repair, line: Line | None, cost: int) -> None:
        if self._effort <= 0 or repair in self.found:
            return
        self._effort -= 1
        before = self._before(index)
        if line and line.kind == "play" and before.position:
            after = attempt(self._rules, before.position, line.seat, line.card, line.move)
            if not isinstance(after, Position):
                return
        rest = [(repair.line, line)] if line else []
        rest += self._numbered[index + (repair.change != "insert") :]
        if index <= self._names_dealer:
            rest = self._numbered[:index] + rest
            before = self._opening(rest)
        if self._is_clean(before.copy(), rest):
            self.found[repair] = cost

    def _is_clean(self, table: Table, lines: list[tuple[int, Line]]) -> bool:
        for start in range(0, len(lines), _STRIDE):
            self._effort -= _STRIDE
            table.follow(lines[start : start + _STRIDE])
            if table.has_findings:
                return False
        return table.close().verdict == "ok"


def _one_word_changed(rules: Rules, text: str) -> Iterator[tuple[int, Line]]:
    """Gives each line that differs from the text in one word, with how unlikely that is. The last word goes first."""
    squares = [*rules.board.track, *chain.from_iterable(rules.board.lanes.values())]
    words = list(_WORD.finditer(text))
    if len(words) > MOST_WORDS:
        return
    is_stuck = any(kind in text for kind in STUCK_KINDS)
    for word in reversed(words):
        others: Iterable[str]
        if _SQUARE.fullmatch(word[0]):
            others = squares
        elif word is words[0] or words[0][0].upper() == "TALK":
            others = rules.letters
        elif word[0].islower():
            continue
        else:
            others = (*rules.cards, "") if is_stuck else rules.cards
        for other in others:
            if other != word[0]:
                try:
                    line = parse_line(rules, text[: word.start()] + other + text[word.end() :])
                except NotationError:
                    continue
                yield _unlikeness(word[0], other), line


def _unlikeness(written: str, meant: str) -> int:
    if not (meant[-1:].isdigit() and written.rstrip("0123456789") == meant.rstrip("0123456789")):
        return ONE_WORD
    short, long = sorted((written, meant), key=len)
    if len(short) == len(long):
        is_close = sum(map(str.__ne__, short, long)) == 1
    else:
        is_close = any(long[:at] + long[at + 1 :] == short for at in range(len(long)))
    return ONE_DIGIT if is_close else ONE_NUMBER
