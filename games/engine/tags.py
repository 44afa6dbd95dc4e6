"""The tags at the head of a game."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from .board import LETTERS
from .game import Finding
from .messages import EngineError, Message, NotationError, quoted
from .notation import MAX_LINE_LENGTH, plain
from .presets import PRESETS
from .rules import Rules, make_rules

FORMAT = "1"
MAX_TAGS = 100
SET_UP = ("Format", "Rules", "Seats", "Options", "Dealer", "Result")
DESCRIPTIVE = ("Event", "Date", "Round", "Table", *LETTERS, "Colours")
_KNOWN = {name.casefold(): name for name in SET_UP + DESCRIPTIVE}

NAME = r"\w[\w.-]*"
_QUOTE = "[\"'“”„‟‘’‚«»″]"
_END = r"\s*\]\s*(?:#.*)?"
# The first form is what is written; the second also takes typographic quotes, and quotes inside the value.
_FORMS = (
    re.compile(rf'\[\s*({NAME})\s*"([^"\\]*(?:\\.[^"\\]*)*)"{_END}'),
    re.compile(rf"\[\s*({NAME})\s*{_QUOTE}(.*?){_QUOTE}{_END}"),
)
_ESCAPED = re.compile(r'\\(["\\])')


def parse_tag(text: str) -> tuple[str, str]:
    """The name, spelt the usual way if it is a known one, and the value."""
    if len(text) > MAX_LINE_LENGTH:
        raise NotationError(Message("long-line", limit=MAX_LINE_LENGTH))
    for form in _FORMS:
        if match := form.fullmatch(text):
            name: str = match[1]
            value = _ESCAPED.sub(r"\1", match[2]) if "\\" in text else match[2]
            return _KNOWN.get(name.casefold(), name), " ".join(value.split())
    raise NotationError(Message("bad-tag", text=quoted(text)))


def format_tag(name: str, value: object) -> str:
    escaped = " ".join(str(value).replace("\0", "").split()).replace("\\", "\\\\").replace('"', '\\"')
    text = f'[{name} "{escaped}"]'
    parse_tag(text)  # never write what cannot be read back
    return text


class Header:
    """Collects one game's tags, and then says what they mean."""

    def __init__(self, default: Rules) -> None:
        self.rules = default
        self.dealer: str | None = None
        self.result: tuple[int, ...] | None = None
        self.errors: list[Finding] = []
        self.warnings: list[Finding] = []
        self.tags: dict[str, str] = {}
        self._values: dict[str, str] = {}
        self._lines: dict[str, int] = {}

    def has(self, name: str) -> bool:
        return name.casefold() in self._lines

    def line_of(self, name: str) -> int:
        return self._lines.get(name.casefold(), 0)

    def add(self, number: int, name: str, value: str) -> None:
        if len(self._lines) >= MAX_TAGS:
            raise NotationError(Message("many-tags", limit=MAX_TAGS))
        self._lines[name.casefold()] = number
        if name in SET_UP:
            self._values[name] = plain(value).strip().lower()
            return
        self.tags[name] = value
        if name not in DESCRIPTIVE:
            self.warnings.append(Finding(number, "unknown-tag", Message("unknown-tag", name=quoted(name))))

    def settle(self) -> None:
        """Works out the rules, the dealer and the claimed result. What is wrong goes to `errors`."""
        values = self._values
        with self._blaming("Format"):
            if values.get("Format", FORMAT) != FORMAT:
                raise NotationError(Message("bad-format", text=quoted(values["Format"])))
        if not self.errors:
            self._settle_rules()
        if self.errors:
            return
        with self._blaming("Dealer"):
            if values.get("Dealer"):
                self.dealer = self.rules.check_seat(values["Dealer"].upper())
        with self._blaming("Result"):
            if values.get("Result"):
                self.result = _result(self.rules, values["Result"])

    def _settle_rules(self) -> None:
        values = self._values
        preset = values.get("Rules", self.rules.preset)
        inherited = () if "Rules" in values else tuple(self.rules.departures.items())
        seats = values.get("Seats", str(self.rules.seats))
        culprit = "Seats" if preset in PRESETS and "Seats" in values else "Rules"
        with self._blaming(culprit):
            _tagged_rules(preset, seats, (), "")
        if not self.errors:
            with self._blaming("Options" if "Options" in values else culprit):
                self.rules = _tagged_rules(preset, seats, inherited, values.get("Options", ""))

    @contextmanager
    def _blaming(self, name: str) -> Iterator[None]:
        try:
            yield
        except EngineError as error:
            self.errors.append(Finding(self.line_of(name), "unreadable", error.reason))


@lru_cache(maxsize=64)
def _tagged_rules(preset: str, seats: str, inherited: tuple[tuple[str, str], ...], options: str) -> Rules:
    if not _is_number(seats):
        raise NotationError(Message("bad-form", text=quoted(seats), example='[Seats "4"]'))
    return make_rules(preset, int(seats), dict(inherited) | parse_options(options))


def _is_number(text: str) -> bool:
    return text.isdecimal() and len(text) < 4


def parse_options(text: str) -> dict[str, str]:
    """`five=push help=always` as a dict. The names and values are left for `make_rules` to check."""
    options: dict[str, str] = {}
    for word in re.sub(r" ?([=-]) ?", r"\1", " ".join(text.replace(",", " ").split())).split():
        name, sign, value = word.partition("=")
        if not sign:
            raise NotationError(Message("bad-options", text=quoted(word)))
        if options.setdefault(name, value) != value:
            raise NotationError(Message("option-twice", name=quoted(name)))
    return options


def _result(rules: Rules, text: str) -> tuple[int, ...]:
    numbers = [number.strip() for number in text.split("-")]
    sides = len(rules.sides)
    if len(numbers) != sides or not all(map(_is_number, numbers)):
        example = "-".join(["8" if rules.teams else "4"] + ["3"] * (sides - 1))
        raise NotationError(Message("bad-result", text=quoted(text), sides=sides, example=example))
    return tuple(int(number) for number in numbers)
