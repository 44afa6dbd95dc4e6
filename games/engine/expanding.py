"""Short lines, such as `A 9`, `A 9 C2` or just `9`: the board and the turn tell what they leave out."""

from dataclasses import replace

from .cards import a_card
from .game import TURN_KINDS, Finding, Game, Line
from .messages import EngineError, Message, NotationError, quoted
from .narrowing import Narrowing
from .notation import SHORT, play_line, stuck_line
from .position import Position
from .replaying import Table

EXAMPLES = 4
# How many lines can be taken back before the game is replayed from its start.
_WAY_BACK = 100


def expand(game: Game) -> Game:
    """Writes out the lines of a game that was read with `short=True`.

    The first line that fits no move, or several, is given in `errors`: the board is unknown from there on.
    """
    if game.errors:
        return game
    growing = GrowingGame(replace(game, lines=(), numbers=()))
    for number, line in game.numbered():
        try:
            growing.add(number, growing.in_full(line))
        except EngineError as error:
            return replace(growing.game, errors=(Finding(number, "unreadable", error.reason),))
    return growing.game


class GrowingGame:
    """A game to which lines are added one by one, with the table after the last."""

    def __init__(self, game: Game) -> None:
        self._head = game
        self._lines = list(game.numbered())
        self._replay()

    @property
    def game(self) -> Game:
        numbers, lines = zip(*self._lines, strict=True) if self._lines else ((), ())
        return replace(self._head, lines=lines, numbers=numbers)

    def add(self, number: int, line: Line) -> None:
        self._lines.append((number, line))
        if not self._knows_dealer and _tells_dealer((number, line)):
            self._replay()
        else:
            self.table.follow([(number, line)])

    def take_back(self) -> None:
        """Removes the last line, if there is one."""
        del self._lines[-1:]
        if len(self._lines) <= self._earlier_lines or not any(map(_tells_dealer, self._lines)):
            self._replay()
        else:
            self._follow_from_earlier()

    def _replay(self) -> None:
        """Without a `Dealer` tag, who deals only shows from the first turn."""
        game = self.game
        self._knows_dealer = game.first_dealer() is not None
        self._earlier, self._earlier_lines = Table(game), max(len(self._lines) - _WAY_BACK, 0)
        self._earlier.follow(self._lines[: self._earlier_lines])
        self._follow_from_earlier()

    def _follow_from_earlier(self) -> None:
        self.table = self._earlier.copy()
        self.table.follow(self._lines[self._earlier_lines :])

    def position(self) -> Position:
        """Gives the board on which the next card is played. Raises `NotationError` if there is none."""
        if self.table.ended != "open":
            raise NotationError(Message("short-after-end"))
        if self.table.position is None:
            raise NotationError(Message("short-no-position"))
        return self.table.position

    def in_full(self, line: Line) -> Line:
        """Gives the next line with all that it left out. Raises `NotationError` unless just one move fits."""
        if line.kind != SHORT and (line.seat or line.kind not in TURN_KINDS):
            return line
        seat = line.seat or self.table.turns.turn
        if not line.seat:
            self.position()
        if seat is None:
            raise NotationError(Message("short-no-turn"))
        if line.kind == "play":
            return line._replace(seat=seat)
        if line.kind != SHORT:
            return self.stuck(seat, list(line.cards))
        return self._the_move(seat, line)

    def stuck(self, seat: str, cards: list[str]) -> Line:
        """Gives the fold, discard or redraw that the rules ask for here."""
        kind = self.table.turns.when_stuck()
        if kind != "fold" and len(cards) > 1:
            raise NotationError(Message(f"must-{kind}", seat=seat))
        return stuck_line(kind, seat, cards)

    def _the_move(self, seat: str, line: Line) -> Line:
        rules, position = self._head.rules, self.position()
        any_move = Narrowing.of(rules, position, seat, line.card)
        fitting = any_move.told(line.cards).examples(EXAMPLES + 1)
        moves = fitting or any_move.examples(EXAMPLES + 1)
        lines = [play_line(rules, position, seat, line.card, move) for move in moves]
        if len(fitting) == 1:
            return lines[0]
        key = "ambiguous" if fitting else "no-such-move" if moves else "no-move"
        shown = (*map(str, lines[:EXAMPLES]), *["..."] * (len(lines) > EXAMPLES))
        text = quoted(" ".join(line.cards))
        raise NotationError(Message(key, seat=seat, card=a_card(line.card), text=text, lines=shown))


def _tells_dealer(numbered: tuple[int, Line]) -> bool:
    return numbered[1].kind in (*TURN_KINDS, "deal")
