"""Whole games played with a real pack and hidden hands."""

from collections.abc import Sequence
from random import Random

from .game import Game, Line
from .notation import play_line, stuck_line
from .players import Choice, Player, least_useful
from .position import opening_position, pawns_home, winner
from .reading import MAX_GAME_LINES
from .rules import Rules
from .turns import Turns


def simulate(rules: Rules, seed: int | str, max_lines: int | None = None) -> Game:
    """The same seed gives the same game. If it is not won within `max_lines` lines, `time` follows them."""
    return SimulatedTable(rules, Random(seed)).play(seed, max_lines)


class SimulatedTable:
    """A game under way. With `players`, one for each side, the deals follow from `random` alone, whatever is played."""

    def __init__(self, rules: Rules, random: Random, players: Sequence[Player] = ()) -> None:
        self.rules = rules
        self.position = opening_position(rules)
        self.turns = Turns(rules, random.choice(rules.letters))
        self.hands: dict[str, list[str]] = {seat: [] for seat in rules.letters}
        self.pile: list[str] = []
        self.used = [card for card, count in rules.pack.items() for _ in range(count)]
        self._random = random
        self._sorts_before_shuffling = bool(players)
        self._players = dict(zip(rules.sides, players or [Player(rules, random)] * len(rules.sides), strict=True))
        self.deal()

    @property
    def seat(self) -> str:
        """Who is to play."""
        assert self.turns.turn is not None
        return self.turns.turn

    def play(self, seed: int | str, max_lines: int | None) -> Game:
        """Plays the whole game, and gives its log, which names the seed."""
        limit = MAX_GAME_LINES - 1 if max_lines is None else min(max_lines, MAX_GAME_LINES - 1)
        dealer = self.turns.dealer
        lines: list[Line] = []
        while not winner(self.rules, self.position):
            if len(lines) >= limit:
                lines.append(Line("time"))
                break
            lines.append(self.take_turn())
        result = pawns_home(self.rules, self.position)
        return Game(self.rules, tuple(lines), dealer, result, {"Event": f"Simulated game, seed {seed}"})

    def take_turn(self) -> Line:
        seat = self.seat
        return self.lay(self._player(seat).choose(self.position, self.turns, seat, self.hands[seat]))

    def lay(self, choice: Choice | None) -> Line:
        """Takes the turn with this move, or as a player who cannot play."""
        seat = self.seat
        hand = self.hands[seat]
        if choice:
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
        is_new_deal = self.turns.take(seat, line.kind)
        for player in self._players.values():
            player.see(line, self.turns)
        if is_new_deal:
            self.deal()
        else:
            self._fill_hand(seat)
        return line

    def deal(self) -> None:
        for seat in self.rules.turn_order:
            self._fill_hand(seat)
        if self.rules.family.exchange:
            self._exchange()

    def _player(self, seat: str) -> Player:
        return self._players[self.rules.side_of(seat)]

    def _fill_hand(self, seat: str) -> None:
        hand = self.hands[seat]
        while len(hand) < self.turns.hand(seat):
            if not self.pile:
                self.pile, self.used = sorted(self.used) if self._sorts_before_shuffling else self.used, []
                self._random.shuffle(self.pile)
            hand.append(self.pile.pop())

    def _exchange(self) -> None:
        """Everybody lays a card down before anybody picks one up."""
        rules = self.rules
        passed = {
            seat: self._player(seat).card_to_pass(self.position, self.turns, seat, hand)
            for seat, hand in self.hands.items()
        }
        to_the_left = 1 if rules.direction == "clockwise" else -1
        for index, seat in enumerate(rules.letters):
            receiver = rules.partner.get(seat) or rules.letters[(index + to_the_left) % rules.seats]
            self.hands[seat].remove(passed[seat])
            self.hands[receiver].append(passed[seat])
