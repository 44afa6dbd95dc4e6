"""Reading one line, move, card or position as people type it. `str()` of each gives the canonical form."""

import re
import unicodedata

from .board import LETTERS
from .cards import JOKER, OTHER_NAMES, SUIT, UNKNOWN
from .game import Line
from .messages import Message, NotationError, quoted
from .moves import START, Move, Part, spelt_out, swap_move
from .position import Position, make_position
from .rules import Rules

MAX_LINE_LENGTH = 2000
# The kind of a line that has yet to be expanded. What it says about its move is in `cards`.
SHORT = "short"

_DASHES = dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"), "-")
INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060\x1a"
_TYPOGRAPHY = _DASHES | dict.fromkeys(map(ord, INVISIBLE))
_SPACED_SIGN = re.compile(r" ?(-|<>) ?")
_STUCK_WORDS = {"FOLD": "fold", "PAS": "fold", "DISCARD": "discard", "REDRAW": "redraw"}
_BARE_WORDS = {"GAP": "gap", "TIME": "time", "TIJD": "time"}
_CARD_ORDER = {card: index for index, card in enumerate((*SUIT, JOKER, UNKNOWN))}


def plain(text: str) -> str:
    """Without what a word processor adds: long dashes, hard spaces, invisible marks."""
    return text if text.isascii() and "\x1a" not in text else unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY)


def words_of(text: str) -> list[str]:
    """Splits a line into its words, in capitals and without its comment."""
    if len(text) > MAX_LINE_LENGTH:
        raise NotationError(Message("long-line", limit=MAX_LINE_LENGTH))
    return plain(text.partition("#")[0]).upper().split()


def parse_line(rules: Rules, text: str) -> Line:
    """Any line of a log but a tag. Raises `NotationError`."""
    words = words_of(text)
    if len(words) > 1 and len(words[0]) == 1:
        seat = rules.check_seat(words[0])
        if words[1] in _STUCK_WORDS:
            return _stuck(rules, seat, _STUCK_WORDS[words[1]], words[2:], text)
        card = _card(rules, words[1])
        if len(words) == 2:
            raise _malformed(text, "A 9 A0-A9")
        return Line("play", seat, card, _move(rules, words[2:]))
    match words:
        case [word] if word in _BARE_WORDS:
            return Line(_BARE_WORDS[word])
        case ["TALK" | "OVERLEG", *rest]:
            return _talk(rules, rest, text)
        case ["DEAL", *rest]:
            return _deal(rules, rest, text)
        case ["POSITION", *rest]:
            return Line("position", position=_position(rules, rest))
    raise NotationError(Message("bad-line", text=quoted(text.strip())))


def parse_short_line(rules: Rules, text: str) -> Line:
    """As `parse_line`, but a turn may leave out its seat, and all or part of its move. Raises `NotationError`."""
    words = words_of(text)
    turn_words = OTHER_NAMES.keys() | rules.pack.keys() | _STUCK_WORDS.keys()
    has_seat = len(words) > 1 and words[0] in LETTERS and len(words[0]) == 1 and words[1] in turn_words
    if not has_seat and not turn_words.intersection(words[:1]):
        return parse_line(rules, text)
    seat = rules.check_seat(words.pop(0)) if has_seat else ""
    first, *rest = words
    if first in _STUCK_WORDS:
        return _stuck(rules, seat, _STUCK_WORDS[first], rest, text)
    card = _card(rules, first)
    if rest in (["START"], ["OP"]) or any("-" in word or "<>" in word for word in rest):
        return Line("play", seat, card, _move(rules, rest))
    return Line(SHORT, seat, card, cards=tuple(_answer(rules, word) for word in rest))


def as_short_line(rules: Rules, text: str) -> Line | None:
    """Gives the line if it is a card with less than its whole move."""
    try:
        line = parse_short_line(rules, text)
    except NotationError:
        return None
    return line if line.kind == SHORT else None


def _answer(rules: Rules, word: str) -> str:
    if word in ("START", "OP"):
        return "START"
    if word in rules.letters or word in rules.pack or word == "1":
        return word
    return _card(rules, word) if word in OTHER_NAMES else rules.check_square(word)


def parse_card(rules: Rules, text: str) -> str:
    return _card(rules, " ".join(words_of(text)))


def parse_move(rules: Rules, text: str) -> Move:
    """`start`, `A0-A9`, `A5<>C3` or `A0-A3 B5-B9`."""
    return _move(rules, words_of(text))


def parse_position(rules: Rules, text: str) -> Position:
    """`A: A3 B5 AH4; C: C0`, with or without the word `position` before it."""
    words = words_of(text)
    return _position(rules, words[1:] if words[:1] == ["POSITION"] else words)


def play_line(rules: Rules, position: Position, seat: str, card: str, move: Move) -> Line:
    """The line for a move made in this position, with `start` where that word says it."""
    is_start = move == spelt_out(rules, position, seat, START)
    return Line("play", seat, card, START if is_start else move)


def stuck_line(kind: str, seat: str, cards: list[str]) -> Line:
    """A fold, discard or redraw, with its cards in the order of the pack."""
    if kind != "fold" and cards == [UNKNOWN]:
        return Line(kind, seat)
    return Line(kind, seat, "", START, tuple(sorted(cards, key=_CARD_ORDER.__getitem__)))


def _card(rules: Rules, word: str) -> str:
    card = OTHER_NAMES.get(word, word)
    return card if card in rules.pack else rules.check_card(word)


def _stuck(rules: Rules, seat: str, kind: str, words: list[str], text: str) -> Line:
    if kind != "fold" and len(words) > 1:
        raise _malformed(text, f"A {kind} 9")
    cards = [word if word in rules.pack or word == UNKNOWN else _card(rules, word) for word in words]
    return stuck_line(kind, seat, cards)


def _move(rules: Rules, words: list[str]) -> Move:
    text = " ".join(words)
    if text in ("START", "OP"):
        return START
    if len(words) > 1 and (" -" in text or "- " in text or "<>" in text):
        words = _SPACED_SIGN.sub(r"\1", text).split()
    if len(words) == 1 and "<>" in text:
        one, _, other = words[0].partition("<>")
        if one and other:
            return swap_move(rules.check_square(one), rules.check_square(other))
    if not words:
        raise NotationError(Message("bad-move", text=quoted(text)))
    return Move(tuple([_part(rules, word) for word in words]))


def _part(rules: Rules, word: str) -> Part:
    origin, _, target = word.partition("-")
    if not origin or not target:
        raise NotationError(Message("bad-move", text=quoted(word)))
    if origin not in rules.letters:
        rules.check_square(origin)
    return origin, rules.check_square(target)


def _talk(rules: Rules, words: list[str], text: str) -> Line:
    if len(words) not in (1, 2):
        raise _malformed(text, "talk B C7")
    seat = rules.check_seat(words[0])
    return Line("talk", seat, square=rules.check_square(words[1]) if len(words) == 2 else None)


def _deal(rules: Rules, words: list[str], text: str) -> Line:
    if len(words) not in (1, 2):
        raise _malformed(text, "deal C 2")
    seat = rules.check_seat(words[0])
    number = words[1] if len(words) == 2 else "1"
    last = len(rules.deal_turns)
    if not number.isdecimal() or not 1 <= int(number) <= last:
        raise NotationError(Message("no-deal", text=quoted(number), last=last))
    return Line("deal", seat, deal=int(number))


def _position(rules: Rules, words: list[str]) -> Position:
    squares: dict[str, list[str]] = {}
    for group in " ".join(words).split(";"):
        if not group.strip():
            continue
        seat, colon, listed = (piece.strip() for piece in group.partition(":"))
        if not colon:
            raise _malformed(group, "position A: A3 AH4; C: C0")
        if seat in squares:
            raise NotationError(Message("seat-twice", seat=seat))
        squares[rules.check_seat(seat)] = listed.split()
    return make_position(rules, squares)


def _malformed(text: str, example: str) -> NotationError:
    return NotationError(Message("bad-form", text=quoted(text.strip()), example=example))
