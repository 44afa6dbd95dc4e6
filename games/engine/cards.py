"""The cards, and what each can do under a set of options."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from .messages import Message

SUIT = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
JOKER = "X"
UNKNOWN = "?"
SEVEN = 7
PUSH = 5
_ALSO_WRITTEN = {
    "A": "1 1/11 AAS ACE",
    "K": "H 13 HEER KONING KING",
    "Q": "V 12 VROUW DAME KONINGIN QUEEN",
    "J": "B SWAP BOER JACK",
    "X": "JOKER",
} | dict(zip(SUIT[1:10], ("TWEE", "DRIE", "VIER", "VIJF", "ZES", "ZEVEN", "ACHT", "NEGEN", "TIEN"), strict=True))
OTHER_NAMES = {name: card for card, names in _ALSO_WRITTEN.items() for name in names.split()}


@dataclass(frozen=True, slots=True)
class Powers:
    """What a card can do."""

    steps: tuple[int, ...] = ()  # with one pawn; a negative number is backwards
    start: bool = False
    oust_start: bool = False
    oust_any: bool = False
    swap: bool = False
    push: bool = False
    split: bool = False
    # Whether it can do something for a player who has no pawn on the board.
    needs_no_pawn: bool = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "needs_no_pawn", self.start or self.oust_start or self.oust_any or self.push)


_ALWAYS = {card: Powers(steps=(int(card),)) for card in ("2", "3", "5", "6", "8", "9", "10")} | {
    "A": Powers(steps=(1,), start=True),
    "4": Powers(steps=(-4,)),
    "7": Powers(split=True),
    "J": Powers(swap=True),
    "Q": Powers(steps=(12,)),
    "K": Powers(start=True),
}

_BY_OPTION: dict[tuple[str, str], tuple[str, dict[str, Any]]] = {
    ("ace", "eleven"): ("A", {"steps": (1, 11)}),
    ("king", "thirteen"): ("K", {"steps": (13,)}),
    ("queen", "oust-start"): ("Q", {"oust_start": True}),
    ("queen", "oust-any"): ("Q", {"oust_any": True}),
    ("four", "both"): ("4", {"steps": (-4, 4)}),
    ("five", "push"): ("5", {"push": True}),
    ("ten", "back"): ("10", {"steps": (10, -1)}),
}


def card_powers(options: Mapping[str, str], jokers: bool) -> dict[str, Powers]:
    powers = {card: _ALWAYS[card] for card in SUIT}
    for (name, value), (card, changes) in _BY_OPTION.items():
        if options[name] == value:
            powers[card] = replace(powers[card], **changes)
    if jokers:
        powers[JOKER] = Powers(
            steps=tuple(sorted(steps for card in powers.values() for steps in card.steps)),
            start=True,
            oust_any=powers["Q"].oust_any,
            swap=True,
            push=powers["5"].push,
            split=True,
        )
    return powers


def a_card(card: str) -> Message:
    """The card in a sentence: "an ace", "een 9"."""
    if card.isdigit() and card != "8":
        return Message("card-number", number=card)
    return Message(f"card-{card}")


def card_name(card: str) -> Message:
    """The card on its own: its letter in English, and in Dutch the word, as players do not say "Q"."""
    return Message("name-number", number=card) if card.isdigit() else Message(f"name-{card}")


def card_names(cards: Iterable[str], language: str) -> str:
    return " ".join(card if card == UNKNOWN else card_name(card).text(language) for card in cards)
