"""Sentences that are put into words only when somebody reads them, and the errors that carry them."""

from typing import NamedTuple

from .phrases import PHRASES

LANGUAGES = ("nl", "en")
LONGEST_QUOTE = 40


class Words(NamedTuple):
    """One text in both languages."""

    en: str
    nl: str

    def pick(self, language: str) -> str:
        """Dutch for `nl`, `nl-BE` and the like; English for anything else."""
        return self.nl if language.lower().startswith("nl") else self.en


class Message:
    """A phrase and its values. A value may be another message, or a tuple that is written as a list."""

    __slots__ = ("key", "values")

    def __init__(self, key: str, **values: object) -> None:
        self.key = key
        self.values = values

    def text(self, language: str = "en") -> str:
        template = Words(*PHRASES[self.key]).pick(language)
        return template.format_map({name: _in_words(value, language) for name, value in self.values.items()})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.key, self.values) == (other.key, other.values)

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        return f"<Message {self.text()!r}>"


def _in_words(value: object, language: str) -> str:
    if isinstance(value, Message):
        return value.text(language)
    if isinstance(value, tuple):
        return ", ".join(_in_words(item, language) for item in value)
    return str(value)


def quoted(typed: object) -> str:
    """What somebody typed, made short and harmless to a terminal."""
    text = str(typed)
    shown = "".join(letter if letter.isprintable() else "?" for letter in text[:LONGEST_QUOTE])
    return f'"{shown}..."' if len(text) > LONGEST_QUOTE else f'"{shown}"'


class EngineError(ValueError):
    """Anything that the engine refuses."""

    def __init__(self, reason: Message) -> None:
        super().__init__(reason)
        self.reason = reason

    def message(self, language: str = "en") -> str:
        return self.reason.text(language)

    def __str__(self) -> str:
        return self.message()


class RulesError(EngineError):
    """A preset, option or combination that cannot be played."""


class NotationError(EngineError):
    """Text that is not a log, line, move or position of this game."""


class IllegalMoveError(EngineError):
    """A move that can be read, but that the rules do not allow."""
