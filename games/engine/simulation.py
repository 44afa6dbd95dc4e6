"""Whole games played with a real pack and hidden hands."""

from random import Random

from .game import Game, Line
from .notation import play_line, stuck_line
from .players import card_to_pass, choose_move, least_useful
from .position import opening_position, pawns_home, winner
from .reading import MAX_GAME_LINES
from .rules import Rules
from .turns import Turns


def simulate(rules: Rules, seed: int | str, max_lines: int | None = None) -> Game:
    """The same seed gives the same game. If it is not won within `max_lines` lines, `time` follows them."""
    limit = MAX_GAME_LINES - 1 if max_lines is None else min(max_lines, MAX_GAME_LINES - 1)
    table = SimulatedTable(rules, Random(seed))
    dealer = table.turns.dealer
    lines: list[Line] = []
    while not winner(rules, table.position):
        if len(lines) >= limit:
            lines.append(Line("time"))
            break
        lines.append(table.take_turn())
    result = pawns_home(rules, table.position)
    return Game(rules, tuple(lines), dealer, result, {"Event": f"Simulated game, seed {seed}"})


class SimulatedTable:
    def __init__(self, rules: Rules, random: Random) -> None:
        self.rules = rules
        self.position = opening_position(rules)
        self.turns = Turns(rules, random.choice(rules.letters))
        self.hands: dict[str, list[str]] = {seat: [] for seat in rules.letters}
        self.pile: list[str] = []
        self.used = [card for card, count in rules.pack.items() for _ in range(count)]
        self._random = random
        self.deal()

    def take_turn(self) -> Line:
        seat = self.turns.turn
        assert seat is not None
        hand = self.hands[seat]
        if choice := choose_move(self.rules, self.position, seat, hand, self._random):
            card, move, after = choice
            line = play_line(self.rules, self.position, seat, card, move)
            self.position = after
            laid = [card]
        else:
            kind = self.turns.when_stuck()
            laid = list(hand) if kind == "fold" else [least_useful(hand)]
            line = stuck_line(kind, seat, laid)
        for card in laid:
            hand.remove(card)
        self.used += laid
        if self.turns.take(seat, line.kind):
            self.deal()
        else:
            self._fill_hand(seat)
        return line

    def deal(self) -> None:
        for seat in self.rules.turn_order:
            self._fill_hand(seat)
        if self.rules.family.exchange:
            self._exchange()

    def _fill_hand(self, seat: str) -> None:
        hand = self.hands[seat]
        while len(hand) < self.turns.hand(seat):
            if not self.pile:
                self.pile, self.used = self.used, []
                self._random.shuffle(self.pile)
            hand.append(self.pile.pop())

    def _exchange(self) -> None:
        """Everybody lays a card down before anybody picks one up."""
        rules = self.rules
        passed = {seat: card_to_pass(rules, self.position, seat, hand) for seat, hand in self.hands.items()}
        to_the_left = 1 if rules.direction == "clockwise" else -1
        for index, seat in enumerate(rules.letters):
            receiver = rules.partner.get(seat) or rules.letters[(index + to_the_left) % rules.seats]
            self.hands[seat].remove(passed[seat])
            self.hands[receiver].append(passed[seat])
