"""The cards of one shuffle: which were shown, and what that proves about the hands that were not."""

from collections.abc import Mapping
from copy import copy
from typing import NamedTuple

from .cards import a_card, card_name
from .game import Finding
from .messages import Message
from .position import Position
from .rules import Rules
from .search import Search

# Any order gives the same answer. This one tries first the cards that a fold most often holds, and is quickest.
_QUICKEST_FIRST = ("Q", "10", "9", "8", "6", "5", "3", "2", "4", "J", "7", "K", "A", "X")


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
        self.pile = sum(self.unseen.values())
        self.folds: list[HiddenFold] = []
        self.spoilt = False  # by another finding: then nothing is proved from these cards

    def copy(self) -> "Shuffle":
        other = copy(self)
        other.unseen, other.folds = self.unseen.copy(), self.folds.copy()
        return other

    def draw(self, cards: int) -> bool:
        """Takes cards from the pile. False if it has too few, so that used cards come back into play."""
        self.pile -= cards
        return self.pile >= 0

    def too_many(self, seat: str, card: str) -> Message:
        held = self._rules.pack[card]
        return Message("card-count", seat=seat, card=a_card(card), shown=held - self.unseen[card], held=held)

    def false_fold(self) -> Finding | None:
        """The finding, if the unseen cards cannot fill the hidden folds with cards that could not be played."""
        if self.spoilt or not self.folds:
            return None
        unseen = {card: self.unseen[card] for card in _QUICKEST_FIRST if self.unseen.get(card, 0) > 0}
        searches = [Search(self._rules, fold.position, fold.seat) for fold in self.folds]
        sharing = _Sharing(unseen, searches)
        # A fold with pawns on the track can hold few kinds of card, so it chooses first.
        order = sorted(range(len(searches)), key=lambda index: -searches[index].pawns_on_track())
        short = [index for index in order if not sharing.fill(index, self.folds[index].cards)]
        if not short:
            return None
        suspects = [self.folds[index] for index in sorted(sharing.rivals(short))]
        spare = sharing.spare_cards()
        cards = tuple(card_name(card) for card in self._rules.cards if card in spare)
        first = suspects[0]
        named = tuple((fold.line, fold.seat) for fold in suspects)
        if len(suspects) == 1:
            reason = Message("false-fold", seat=first.seat, cards=cards)
            return Finding(first.line, "false-fold", reason, first.seat, named)
        folds = tuple(Message("fold-on-line", seat=seat, line=line) for line, seat in named)
        return Finding(first.line, "false-fold", Message("false-folds", cards=cards, folds=folds), None, named)


class _Sharing:
    """A maximum matching of cards to folds, grown by augmenting paths. Folds are known by their index."""

    def __init__(self, cards: Mapping[str, int], searches: list[Search]) -> None:
        self._spare = dict(cards)
        self._searches = searches
        self._holders: dict[str, list[int]] = {card: [] for card in cards}  # a fold once for each copy it has
        self._known: dict[tuple[int, str], bool] = {}

    def _allows(self, fold: int, card: str) -> bool:
        """Whether the fold could not have played the card. Searching is slow, so it is done only when needed."""
        if (fold, card) not in self._known:
            self._known[fold, card] = self._searches[fold].first_move(card) is None
        return self._known[fold, card]

    def fill(self, fold: int, cards: int) -> bool:
        """Gives the fold so many cards. False if it stays short."""
        return all(self._take_from_others(fold, set()) for _ in range(cards - self._take_spare(fold, cards)))

    def _take_spare(self, fold: int, wanted: int) -> int:
        taken = 0
        for card, spare in self._spare.items():
            if spare and self._allows(fold, card):
                copies = min(spare, wanted - taken)
                self._spare[card] -= copies
                self._holders[card] += [fold] * copies
                taken += copies
                if taken == wanted:
                    break
        return taken

    def _take_from_others(self, fold: int, tried: set[int]) -> bool:
        """Gives the fold a card of a fold that can get another instead."""
        tried.add(fold)
        for card, holders in self._holders.items():
            for holder in list(holders):
                if holder in tried or not self._allows(fold, card):
                    continue
                if self._take_spare(holder, 1) or self._take_from_others(holder, tried):
                    holders.remove(holder)
                    holders.append(fold)
                    return True
        return False

    def _allowed(self, fold: int) -> list[str]:
        return [card for card in self._spare if self._allows(fold, card)]

    def rivals(self, short: list[int]) -> set[int]:
        """Every fold that is left short in some best sharing: those that compete with these for cards."""
        found = set(short)
        waiting = list(short)
        while waiting:
            for card in self._allowed(waiting.pop()):
                holders = set(self._holders[card]) - found
                found |= holders
                waiting += holders
        return found

    def spare_cards(self) -> set[str]:
        """Every card that is left over in some best sharing."""
        found = {card for card, count in self._spare.items() if count}
        while True:
            takers = {fold for fold in range(len(self._searches)) if found.intersection(self._allowed(fold))}
            freed = {card for card, holders in self._holders.items() if takers.intersection(holders)}
            if freed <= found:
                return found
            found |= freed
