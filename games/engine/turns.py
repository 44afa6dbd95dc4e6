"""Whose turn it is, and how many cards each player has left."""

from .rules import DRAWN_HAND, Rules


class Turns:
    """Follows the deals from the turns that are taken. `turn` is None while that cannot be known."""

    def __init__(self, rules: Rules, dealer: str | None) -> None:
        self._rules = rules
        order = rules.turn_order
        self._next = dict(zip(order, order[1:] + order[:1], strict=True))
        self.dealer: str | None = None
        self.turn: str | None = None
        self.left: dict[str, int] = {}  # each seat's turns in this deal
        self.dealt = 0  # the cards that this deal takes from the pile
        self.redrawn = False
        self.deal = 1  # within the cycle
        self.deals = 1  # since the game began
        self.cycle = 1
        if dealer:
            self._hand_out(dealer)

    def hand(self, seat: str) -> int:
        """The number of cards that the seat holds."""
        return min(self.left[seat], DRAWN_HAND) if self._rules.deals == "draw" else self.left[seat]

    def when_stuck(self) -> str:
        """What the player whose turn it is does if no card can be played."""
        return "discard" if self.redrawn else self._rules.when_stuck

    def lose_track(self) -> None:
        self.turn = self.dealer = None
        self.left = {}

    def restart(self, dealer: str, deal: int) -> None:
        untouched = self.turn and sum(self.left.values()) == self.dealt
        if not untouched:
            self.deals += 1
            self.cycle += deal <= self.deal
        self.deal = deal
        self._hand_out(dealer)

    def take(self, seat: str, kind: str) -> bool:
        """The seat plays, folds, discards or redraws. True if that ends the deal."""
        self.redrawn = kind == "redraw"
        if self.turn is None or self.redrawn:
            return False
        left = self.left
        left[seat] = 0 if kind == "fold" else left[seat] - 1
        turn = self._next[seat]
        while not left[turn]:
            if turn == seat:
                self._deal_again()
                return True
            turn = self._next[turn]
        self.turn = turn
        return False

    def _deal_again(self) -> None:
        assert self.dealer is not None
        self.deal = self.deal % len(self._rules.deal_turns) + 1
        self.deals += 1
        self.cycle += self.deal == 1
        passes_on = self.deal == 1 or self._rules.dealer == "deal"
        self._hand_out(self._next[self.dealer] if passes_on else self.dealer)

    def _hand_out(self, dealer: str) -> None:
        self.dealer = dealer
        self.turn = self._next[dealer]
        each = self._rules.deal_turns[self.deal - 1]
        self.left = dict.fromkeys(self._rules.letters, each)
        self.dealt = each * self._rules.seats
        self.redrawn = False
