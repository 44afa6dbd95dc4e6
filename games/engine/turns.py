"""Whose turn it is, and how many cards each player has left."""

from copy import copy

from .rules import DRAWN_HAND, Rules


class Turns:
    """Follows the deals from the turns that are taken."""

    def __init__(self, rules: Rules, dealer: str | None) -> None:
        self._rules = rules
        order = rules.turn_order
        self._after = {seat: order[index + 1 :] + order[: index + 1] for index, seat in enumerate(order)}
        self.dealer: str | None = None
        # The turns left in this deal, the next one last. Empty while they cannot be known.
        # It is changed in place, as the replay holds on to it.
        self.to_come: list[str] = []
        self.dealt = 0  # the cards that this deal takes from the pile
        self.deal = 1  # within the cycle
        self.deals = 1  # since the game began
        self.cycle = 1
        self._redrawn_at: tuple[int, int] | None = None
        if dealer:
            self._hand_out(dealer)

    def copy(self) -> "Turns":
        other = copy(self)
        other.to_come = self.to_come.copy()
        return other

    @property
    def turn(self) -> str | None:
        return self.to_come[-1] if self.to_come else None

    def hand(self, seat: str) -> int:
        """The number of cards that the seat holds."""
        turns = self.to_come.count(seat)
        return min(turns, DRAWN_HAND) if self._rules.deals == "draw" else turns

    def when_stuck(self) -> str:
        """What the player whose turn it is does if no card can be played."""
        if self._redrawn_at and self._redrawn_at == (self.deals, len(self.to_come)):
            return "discard"
        return self._rules.when_stuck

    def take(self, seat: str, kind: str) -> bool:
        """The seat whose turn it is plays, folds, discards or redraws. True if that brings the next deal."""
        to_come = self.to_come
        if not to_come:
            return False
        if kind == "redraw":
            self._redrawn_at = (self.deals, len(to_come))
        elif kind == "fold":
            to_come[:] = [other for other in to_come if other != seat]
        else:
            to_come.pop()
        if to_come:
            return False
        self.deal_again()
        return True

    def deal_again(self) -> None:
        assert self.dealer is not None
        self.deal = self.deal % len(self._rules.deal_turns) + 1
        self.deals += 1
        self.cycle += self.deal == 1
        passes_on = self.deal == 1 or self._rules.dealer == "deal"
        self._hand_out(self._after[self.dealer][0] if passes_on else self.dealer)

    def lose_track(self) -> None:
        self.dealer = self._redrawn_at = None
        self.to_come.clear()

    def restart(self, dealer: str, deal: int) -> None:
        """A `deal` line. Before any card of a deal is played it corrects that deal; later it begins another."""
        if len(self.to_come) != self.dealt or not self.to_come:
            self.deals += 1
            self.cycle += deal <= self.deal
        self.deal = deal
        self._redrawn_at = None
        self._hand_out(dealer)

    def _hand_out(self, dealer: str) -> None:
        self.dealer = dealer
        self.to_come[:] = self._after[dealer][::-1] * self._rules.deal_turns[self.deal - 1]
        self.dealt = len(self.to_come)
