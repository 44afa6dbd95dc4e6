"""What is known at one moment of a game: the board, the turns to come, and the cards that were seen."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from games.engine import Game, Position, Rules
from games.engine.cards import JOKER, SUIT, UNKNOWN
from games.engine.game import TURN_KINDS, Line
from games.engine.replaying import Table
from games.engine.turns import Turns

SEATS = "ABCD"
CARDS = (*SUIT, JOKER)
_CARD_INDEX = {card: index for index, card in enumerate(CARDS)}


@dataclass(frozen=True)
class CardsKnown:
    """The turns to come, the cards shown since the shuffle, and the cards that are known to be in a hand."""

    rules: Rules
    turns: Turns
    seen: tuple[str, ...] = ()
    hands: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def holding(self, seat: str, cards: Sequence[str]) -> "CardsKnown":
        return replace(self, hands={seat: cards})

    def public(self) -> "CardsKnown":
        return replace(self, hands={})

    def after(self, seat: str, kind: str, laid: Sequence[str]) -> "CardsKnown":
        """Gives what is known after a turn on which these cards were laid down."""
        turns = self.turns.copy()
        if turns.take(seat, kind):
            return CardsKnown(self.rules, turns, () if turns.deal == 1 else (*self.seen, *laid))
        hand = list(self.hands.get(seat, ()))
        for card in laid:
            if card in hand:
                hand.remove(card)
        return CardsKnown(self.rules, turns, (*self.seen, *laid), {**self.hands, seat: hand})

    @cached_property
    def code(self) -> bytes:
        """The same as counts, in the order that `features.CARD_PARTS` gives."""
        turns = self.turns
        assert turns.turn and turns.dealer
        # DOG's pile is shuffled when it runs out, whatever the deal, and is too large for counting to tell much.
        seen = self.seen if self.rules.family.copies is None else ()
        hands = b"".join(_counts(self.hands.get(seat, ())) for seat in SEATS)
        order = SEATS.index(turns.turn), SEATS.index(turns.dealer), turns.deal - 1
        return _counts(seen) + hands + bytes((*map(turns.hand, SEATS), *order))


class Situation(NamedTuple):
    position: Position
    cards: CardsKnown


def _counts(cards: Iterable[str]) -> bytes:
    counts = bytearray(len(CARDS))
    for card in cards:
        counts[_CARD_INDEX[card]] += 1
    return bytes(counts)


def shown_cards(line: Line) -> tuple[str, ...]:
    return (line.card,) if line.kind == "play" else tuple(card for card in line.cards if card != UNKNOWN)


def public_cards(game: Game) -> list[CardsKnown]:
    """Gives what a spectator knows of the cards at the start, and after each line."""
    table = Table(game)
    known = [CardsKnown(game.rules, table.turns.copy())]
    for number, line in game.numbered():
        table.follow([(number, line)])
        before, turns = known[-1], table.turns
        same_shuffle = turns.turn and turns.cycle == before.turns.cycle and line.kind != "deal"
        laid = shown_cards(line) if line.kind in TURN_KINDS and table.ended == "open" else ()
        # More cards than a hand holds are a fault in the log, and are not counted.
        seen = (*before.seen, *laid[: before.turns.hand(line.seat)]) if same_shuffle else ()
        known.append(CardsKnown(game.rules, turns.copy(), seen))
    return known
