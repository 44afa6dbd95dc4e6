"""Where the pawns stand."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from operator import countOf

from .board import LANE_LENGTH, LANE_OF, LANE_OWNER, START_OF
from .messages import Message, NotationError
from .rules import Rules

_NONE: frozenset[str] = frozenset()
_LANE_SETS = {seat: frozenset(lane) for seat, lane in LANE_OF.items()}
_SPECIAL = frozenset(LANE_OWNER).union(START_OF.values())  # where a pawn can be fresh or finish


class Position:
    """The pawns on the board; the others are in their boxes. Never changed: a move gives a new position."""

    __slots__ = ("finished", "fresh", "pawns")

    def __init__(self, pawns: dict[str, str], fresh: frozenset[str], finished: frozenset[str]) -> None:
        self.pawns = pawns  # square -> seat
        self.fresh = fresh  # the start squares whose pawn has not moved since it left the box
        self.finished = finished  # the seats with four pawns home

    def squares(self, seat: str) -> list[str]:
        """The seat's pawns in the order of the board: the track from `A0`, then the lane."""
        return sorted((square for square, owner in self.pawns.items() if owner == seat), key=board_order)

    def home(self, seat: str) -> int:
        return len(self.pawns.keys() & _LANE_SETS[seat])

    def moved(self, origin: str, target: str, burnt: Iterable[str] = ()) -> "Position":
        """With a pawn taken from a square or a box to `target`. It beats what stood there and on `burnt`."""
        pawns = self.pawns.copy()
        owner = pawns.pop(origin, origin)  # a box has the name of its seat
        pawns[target] = owner
        fresh, finished = self.fresh, self.finished
        if not burnt and origin not in _SPECIAL and target not in _SPECIAL:
            return Position(pawns, fresh, finished)
        if burnt:
            for square in (pawns.keys() & burnt) - {target}:
                del pawns[square]
                fresh = fresh - {square}
        if origin in fresh or target in fresh:
            fresh = fresh - {origin, target}
        if target in LANE_OWNER and LANE_OF[owner][0] in pawns and pawns.keys() >= _LANE_SETS[owner]:
            finished = finished | {owner}
        elif origin == owner and target == START_OF[owner]:
            fresh = fresh | {target}
        elif owner in finished and origin in LANE_OWNER:  # only a slip does this
            finished = finished - {owner}
        return Position(pawns, fresh, finished)

    def swapped(self, one: str, other: str) -> "Position":
        pawns = self.pawns.copy()
        pawns[one], pawns[other] = pawns[other], pawns[one]
        fresh = self.fresh - {one, other} if one in self.fresh or other in self.fresh else self.fresh
        return Position(pawns, fresh, self.finished)

    def without(self, square: str) -> "Position":
        pawns = self.pawns.copy()
        del pawns[square]
        return Position(pawns, self.fresh - {square}, _finished(pawns))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self.pawns == other.pawns and self.fresh == other.fresh

    def __hash__(self) -> int:
        return hash((frozenset(self.pawns.items()), self.fresh))

    def __str__(self) -> str:
        seats = sorted(set(self.pawns.values()))
        return "; ".join(f"{seat}: {' '.join(self._marked(seat))}" for seat in seats)

    def _marked(self, seat: str) -> list[str]:
        returned = START_OF[seat] if START_OF[seat] not in self.fresh else None
        return [f"{square}*" if square == returned else square for square in self.squares(seat)]

    def __repr__(self) -> str:
        return f"<Position {self}>"


@lru_cache(maxsize=512)
def board_order(square: str) -> tuple[bool, str, int, str]:
    return square in LANE_OWNER, square[0], len(square), square


def _finished(pawns: Mapping[str, str]) -> frozenset[str]:
    return frozenset(seat for seat, lane in _LANE_SETS.items() if pawns.keys() >= lane)


def opening_position(rules: Rules) -> Position:
    if not rules.head_start:
        return Position({}, _NONE, _NONE)
    pawns = {start: seat for seat, start in rules.board.starts.items()}
    return Position(pawns, frozenset(pawns), _NONE)


def make_position(rules: Rules, squares: Mapping[str, Iterable[str]]) -> Position:
    """From each seat's squares; `C0*` is a pawn that came back to its start. Raises `NotationError`."""
    pawns: dict[str, str] = {}
    fresh = set()
    for seat, marked_squares in squares.items():
        rules.check_seat(seat)
        for count, marked in enumerate(marked_squares, start=1):
            square = rules.check_square(marked.removesuffix("*"))
            if square in pawns:
                raise NotationError(Message("square-twice", square=square))
            if LANE_OWNER.get(square, seat) != seat:
                raise NotationError(Message("foreign-lane", seat=seat, square=square))
            if count > rules.pawns:
                raise NotationError(Message("many-pawns", seat=seat, pawns=rules.pawns))
            pawns[square] = seat
            if marked == START_OF[seat]:
                fresh.add(square)
    position = Position(pawns, frozenset(fresh), _finished(pawns))
    if winner(rules, position):
        raise NotationError(Message("already-won"))
    return position


def in_box(rules: Rules, position: Position, seat: str) -> int:
    return rules.pawns - countOf(position.pawns.values(), seat)


def is_guarded(rules: Rules, position: Position, square: str) -> bool:
    if square in position.fresh:
        return True
    owner = position.pawns.get(square)
    return owner is not None and rules.guard == "any" and START_OF[owner] == square


def winner(rules: Rules, position: Position) -> tuple[str, ...]:
    """The seats of the side that has won, or none."""
    finished = position.finished
    if finished:
        for side in rules.sides:
            if finished.issuperset(side) or (rules.win == "first" and not finished.isdisjoint(side)):
                return side
    return ()


def pawns_home(rules: Rules, position: Position) -> tuple[int, ...]:
    """For each side, in the order of `rules.sides`."""
    return tuple(sum(position.home(seat) for seat in side) for side in rules.sides)


def steps_from_home(rules: Rules, position: Position, square: str) -> int:
    """The forward steps that the pawn on a track square needs to reach `H1`."""
    steps = rules.board.steps_to_lane(position.pawns[square], square)
    if steps == 1 and square in position.fresh:
        return steps + len(rules.board.track)
    return steps


def progress(rules: Rules, position: Position) -> tuple[float, ...]:
    """How far each side has come: from 0, all in the box, to 100, all home."""
    whole_way = len(rules.board.track) + 2
    shares: dict[str, list[float]] = {seat: [] for seat in rules.letters}
    for square, seat in position.pawns.items():
        to_go = 0 if square in LANE_OWNER else steps_from_home(rules, position, square)
        shares[seat].append(1 - to_go / whole_way)
    # Of five pawns only four have to come home.
    by_seat = {seat: sum(sorted(each)[-LANE_LENGTH:]) / LANE_LENGTH for seat, each in shares.items()}
    return tuple(round(100 * sum(by_seat[seat] for seat in side) / len(side), 1) for side in rules.sides)
