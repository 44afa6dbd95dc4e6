"""The cards of one shuffle: which were shown, and what that proves about the hands that were not."""

from collections import Counter, deque
from collections.abc import Mapping
from typing import NamedTuple

from .cards import a_card
from .game import Finding
from .messages import Message
from .position import Position
from .rules import Rules
from .search import first_move


class HiddenFold(NamedTuple):
    """A fold, discard or redraw with cards that were not noted."""

    line: int
    seat: str
    cards: int
    position: Position


class Shuffle:
    """Counts cards from a shuffle of the whole pack, for as long as every card dealt comes from it."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.unseen = dict(rules.pack)
        self.pile = sum(rules.pack.values())
        self.folds: list[HiddenFold] = []
        self.spoilt = False  # by another finding: then nothing is proved from these cards

    def draw(self, cards: int) -> bool:
        """Takes cards from the pile. False if it has too few, so that used cards come back into play."""
        self.pile -= cards
        return self.pile >= 0

    def show(self, seat: str, card: str) -> Message | None:
        """Counts a card, and objects if the pack does not hold so many."""
        self.unseen[card] -= 1
        if self.unseen[card] >= 0:
            return None
        held = self._rules.pack[card]
        return Message("card-count", seat=seat, card=a_card(card), shown=held - self.unseen[card], held=held)

    def false_fold(self) -> Finding | None:
        """The finding, if the unseen cards cannot fill the hidden folds with cards that could not be played."""
        if self.spoilt or not self.folds:
            return None
        unseen = {card: count for card, count in self.unseen.items() if count > 0}
        sharing = _Sharing(unseen, [self._unplayable(fold, unseen) for fold in self.folds])
        short = [index for index, fold in enumerate(self.folds) if not sharing.fill(index, fold.cards)]
        if not short:
            return None
        suspects = [self.folds[index] for index in sorted(sharing.rivals(short))]
        cards = tuple(card for card in unseen if card in sharing.spare_cards())
        first = suspects[0]
        named = tuple((fold.line, fold.seat) for fold in suspects)
        if len(suspects) == 1:
            reason = Message("false-fold", seat=first.seat, cards=cards)
            return Finding(first.line, "false-fold", reason, first.seat, named)
        folds = tuple(Message("fold-on-line", seat=seat, line=line) for line, seat in named)
        return Finding(first.line, "false-fold", Message("false-folds", cards=cards, folds=folds), None, named)

    def _unplayable(self, fold: HiddenFold, cards: Mapping[str, int]) -> list[str]:
        return [card for card in cards if first_move(self._rules, fold.position, fold.seat, card) is None]


class _Sharing:
    """A maximum matching of cards to folds, grown by augmenting paths. Folds are known by their index."""

    def __init__(self, cards: Mapping[str, int], allowed: list[list[str]]) -> None:
        self._spare = dict(cards)
        self._allowed = allowed
        self._holders: dict[str, Counter[int]] = {card: Counter() for card in cards}

    def fill(self, fold: int, cards: int) -> bool:
        return all(self._give(fold, set()) for _ in range(cards))

    def _give(self, fold: int, tried: set[str]) -> bool:
        """Gives the fold one more card: a spare one, or one from a fold that can take another instead."""
        for card in self._allowed[fold]:
            if self._spare[card]:
                self._spare[card] -= 1
                self._holders[card][fold] += 1
                return True
        for card in self._allowed[fold]:
            if card in tried:
                continue
            tried.add(card)
            for holder in list(+self._holders[card]):
                if self._give(holder, tried):
                    self._holders[card][holder] -= 1
                    self._holders[card][fold] += 1
                    return True
        return False

    def rivals(self, short: list[int]) -> set[int]:
        """Every fold that is left short in some best sharing: those that compete with these for cards."""
        found = set(short)
        waiting = deque(short)
        while waiting:
            for card in self._allowed[waiting.popleft()]:
                holders = set(+self._holders[card]) - found
                found |= holders
                waiting.extend(holders)
        return found

    def spare_cards(self) -> set[str]:
        """Every card that is left over in some best sharing."""
        found = {card for card, count in self._spare.items() if count}
        while True:
            takers = {fold for fold, allowed in enumerate(self._allowed) if found.intersection(allowed)}
            freed = {card for card, holders in self._holders.items() if takers.intersection(+holders)}
            if freed <= found:
                return found
            found |= freed
