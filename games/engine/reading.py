"""From a file to its games, one at a time."""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import BinaryIO

from .colours import with_letters
from .decoding import text_lines
from .game import Finding, Game, Line
from .messages import Message, NotationError, quoted
from .notation import INVISIBLE, MAX_LINE_LENGTH, as_short_line, parse_line, parse_short_line
from .rules import Rules, make_rules
from .tags import Header, parse_tag

MAX_GAME_LINES = 20_000
MAX_ERRORS = 20
_REMEMBERED_LINES = 10_000
_SHORT_LINE = 14


def read(data: bytes | str | BinaryIO, default: Rules | None = None, *, short: bool = False) -> Iterator[Game]:
    """The games of a log, lazily. Without a `Rules` tag a game has the `default` rules, or else `keezen`.

    It never raises for bad input: what cannot be read gives a game with `errors`, and so does an empty file.
    With `short` it also takes short lines, and each game must then go through `expand`.
    """
    default = default or make_rules()
    memory = _KnownLines()
    parse = parse_short_line if short else parse_line
    draft = _Draft(default, memory, parse)
    known, lines, numbers = draft.known, draft.lines, draft.numbers
    number = 0
    try:
        for number, text in enumerate(chain.from_iterable(text_lines(data, MAX_LINE_LENGTH)), start=1):
            # Most lines have been seen before, under the same rules.
            if (line := known.get(text)) is not None and len(lines) < MAX_GAME_LINES:
                lines.append(line)
                numbers.append(number)
                continue
            if not text:
                continue
            content = text.strip().strip(INVISIBLE).strip()
            first = content[:1]
            if "\0" in text:
                draft.give_up(number, Message("not-text"))
            elif first == "[":
                tag = _tag_or_reason(content)
                if draft.playing or (isinstance(tag, tuple) and draft.header.has(tag[0])):
                    yield draft.finish()
                    draft = _Draft(default, memory, parse)
                draft.add_tag(number, tag)
            elif first not in ("", "#") or len(text) > MAX_LINE_LENGTH:
                draft.add_line(number, text)
            known, lines, numbers = draft.known, draft.lines, draft.numbers
    except NotationError as error:
        draft.refuse(number + 1, error.reason)
    if not draft.begun:
        draft.refuse(1, Message("no-game"))
    yield draft.finish()


def _tag_or_reason(text: str) -> tuple[str, str] | Message:
    try:
        return parse_tag(text)
    except NotationError as error:
        return error.reason


class _KnownLines:
    """Lines that were parsed before. What a line means depends only on the rules."""

    def __init__(self) -> None:
        self._rules: Rules | None = None
        self._lines: dict[str, Line] = {}

    def under(self, rules: Rules) -> dict[str, Line]:
        if rules != self._rules or len(self._lines) > _REMEMBERED_LINES:
            self._rules, self._lines = rules, {}
        return self._lines


class _Draft:
    """A game that is being read: first its tags, then its lines."""

    def __init__(self, default: Rules, known: _KnownLines, parse: Callable[[Rules, str], Line]) -> None:
        self.header = Header(default)
        self.lines: list[Line] = []
        self.numbers: list[int] = []
        self.known: dict[str, Line] = {}
        self.begun = False
        self.playing = False
        self._all_known = known
        self._parse = parse
        self._errors: list[Finding] = []
        self._given_up = False

    def refuse(self, number: int, reason: Message, text: str = "") -> None:
        self.begun = True
        if len(self._errors) < MAX_ERRORS:
            self._errors.append(Finding(number, "unreadable", reason, text=text))
        else:
            self._given_up = True

    def give_up(self, number: int, reason: Message) -> None:
        """Refuses the rest of this game with one error."""
        if not self._given_up:
            self.refuse(number, reason)
        self.playing = self._given_up = True

    def add_tag(self, number: int, tag: tuple[str, str] | Message) -> None:
        self.begun = True
        if isinstance(tag, Message):
            self.refuse(number, tag)
            return
        try:
            self.header.add(number, *tag)
        except NotationError as error:
            self.refuse(number, error.reason)

    def add_line(self, number: int, text: str) -> None:
        if not self.playing:
            self._begin_play()
        if self._given_up:
            return
        if len(self.lines) >= MAX_GAME_LINES:
            self.give_up(number, Message("long-game", limit=MAX_GAME_LINES))
            return
        try:
            line = self._parse(self.header.rules, text)
        except NotationError:
            self._add_with_colours(number, text)
            return
        # Full hands, split 7s and comments seldom come twice, and would crowd out the lines that do.
        if len(text) <= _SHORT_LINE:
            self.known[text] = line
        self.lines.append(line)
        self.numbers.append(number)

    def _add_with_colours(self, number: int, text: str) -> None:
        """Such a line is not remembered, since the next game may have other colours."""
        if len(text) <= MAX_LINE_LENGTH:
            text = with_letters(self.header.rules, self.header.tags, text)
        try:
            self.lines.append(self._parse(self.header.rules, text))
            self.numbers.append(number)
        except NotationError as error:
            is_short = as_short_line(self.header.rules, text)
            self.refuse(number, Message("short-line", text=quoted(text.strip())) if is_short else error.reason, text)

    def _begin_play(self) -> None:
        self.begun = self.playing = True
        self.header.settle()
        # With a bad tag the rules are in doubt, and with them the meaning of every line.
        self._given_up = bool(self.header.errors or self._errors)
        if not self._given_up:
            self.known = self._all_known.under(self.header.rules)

    def finish(self) -> Game:
        header = self.header
        if not self.playing:
            header.settle()
        return Game(
            rules=header.rules,
            lines=tuple(self.lines),
            dealer=header.dealer,
            result=header.result,
            tags=header.tags,
            numbers=tuple(self.numbers),
            result_line=header.line_of("Result"),
            errors=tuple(sorted(header.errors + self._errors, key=lambda finding: finding.line)),
            warnings=tuple(header.warnings),
        )
