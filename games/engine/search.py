"""Finding legal moves: whatever might be one is put to the judges of moves.py. No rule is decided here."""

from collections.abc import Iterator
from functools import lru_cache

from .board import LANE_OWNER, LANE_ROOM, LONGEST_BACK, LONGEST_MOVE, START_OF, Board
from .cards import PUSH, SEVEN, Powers
from .moves import STARTS, Move, Part, attempt, attempt_part, attempt_swap, colours_played, hindrance, swap_move
from .position import Position
from .rules import Rules

Outcome = tuple[Move, Position]
Reach = dict[int, list[Move]]  # by the number of steps


class Search:
    """The moves of one player in one position."""

    __slots__ = ("_colours", "_movers", "_position", "_rules", "_seat")

    def __init__(self, rules: Rules, position: Position, seat: str) -> None:
        self._rules = rules
        self._position = position
        self._seat = seat
        self._colours = colours = colours_played(rules, position, seat)
        self._movers: dict[str, Reach] = {}
        known = _known_reaches(rules.board, rules.overshoot, rules.back_from_home)
        for pawn in position.pawns.items():
            if pawn[1] in colours:
                if pawn not in known:
                    known[pawn] = _reach(rules, *pawn)
                self._movers[pawn[0]] = known[pawn]

    def pawns_on_track(self) -> int:
        return len([origin for origin in self._movers if origin not in LANE_OWNER])

    def first_move(self, card: str) -> Move | None:
        """A legal move of the card, if it has one. Each card of each fold asks this, so it avoids generators."""
        powers = self._rules.powers[card]
        if not self._movers and not powers.needs_no_pawn:
            return None
        for move in self._single_moves(powers):
            if isinstance(attempt(self._rules, self._position, self._seat, card, move), Position):
                return move
        if powers.swap:
            for move, _ in self._swaps():
                return move
        if powers.split and self._has_room(SEVEN):
            for move, _ in self.sevens():
                return move
        return None

    def outcomes(self, card: str) -> Iterator[Outcome]:
        """Each legal move of a card, but for its 7s, with the position after it."""
        powers = self._rules.powers[card]
        for move in self._single_moves(powers):
            after = attempt(self._rules, self._position, self._seat, card, move)
            if isinstance(after, Position):
                yield move, after
        if powers.swap:
            yield from self._swaps()

    def sevens(self, earlier: tuple[Part, ...] = (), left: int = SEVEN) -> Iterator[Outcome]:
        """The ways to play a 7, or to finish one whose `earlier` parts led here. Of those that end alike, one."""
        return self._sevens(earlier, left, set()) if left else iter([(Move(earlier), self._position)])

    def parts(self, earlier: tuple[Part, ...], left: int) -> Iterator[tuple[Part, int, Position]]:
        """Each part that can follow in a 7, longest first, with the steps then left. It may be a dead end."""
        rules = self._rules
        moved = () if rules.seven == "burn" else [target for _, target in earlier]
        movers = [reach for origin, reach in self._movers.items() if origin not in moved]
        is_last_part = earlier and rules.seven == "two"
        for steps in (left,) if is_last_part and left else range(left, 0, -1):
            for reach in movers:
                for move in reach[steps]:
                    part = move.parts[0]
                    after = attempt_part(rules, self._position, self._seat, earlier, part)
                    if isinstance(after, Position):
                        yield part, left - steps, after

    def _sevens(self, earlier: tuple[Part, ...], left: int, seen: set[object]) -> Iterator[Outcome]:
        """Eight pawns can take their steps in millions of orders, so a state in `seen` is not searched again."""
        if not self._has_room(left):
            return
        for part, still_left, after in self.parts(earlier, left):
            parts = (*earlier, part)
            history_matters = still_left and self._rules.seven != "burn"
            history = (len(parts), frozenset([target for _, target in parts])) if history_matters else None
            state = (frozenset(after.pawns.items()), after.fresh, still_left, history)
            if state in seen:
                continue
            seen.add(state)
            if still_left:
                yield from Search(self._rules, after, self._seat)._sevens(parts, still_left, seen)
            else:
                yield Move(parts), after

    def _has_room(self, steps: int) -> bool:
        """False if all the pawns are home and too deep for so many steps, which spares searching."""
        for origin in self._movers:
            steps -= LANE_ROOM.get(origin, steps)
        return steps <= 0

    def _single_moves(self, powers: Powers) -> list[Move]:
        moves: list[Move] = []
        for steps in powers.steps:
            for reach in self._movers.values():
                moves += reach[steps]
        if not powers.needs_no_pawn:
            return moves
        pawns = self._position.pawns
        for owner in self._colours:
            moves.append(STARTS[owner])
            if powers.oust_any:
                moves += [Move(((owner, square),)) for square in pawns if square != START_OF[owner]]
        if powers.push:
            for origin, owner in pawns.items():
                if owner not in self._colours:
                    moves += [Move(((origin, target),)) for target in self._rules.board.targets(owner, origin, PUSH)]
        return moves

    def _swaps(self) -> Iterator[Outcome]:
        for own in self._movers:
            if own in LANE_OWNER:
                continue
            for other, owner in self._position.pawns.items():
                # Two pawns that the player both plays come up twice, once from each end.
                if other in LANE_OWNER or (owner in self._colours and other <= own):
                    continue
                after = attempt_swap(self._rules, self._position, self._seat, own, other)
                if isinstance(after, Position):
                    yield swap_move(own, other), after


@lru_cache(maxsize=8)
def _known_reaches(board: Board, overshoot: str, back_from_home: bool) -> dict[tuple[str, str], Reach]:
    """A memory for `_reach`, by square and seat, for all the rules in which a lone pawn moves alike."""
    return {}


def _reach(rules: Rules, origin: str, owner: str) -> Reach:
    """The moves that a pawn has when alone on the board, fresh or not. Other pawns only take some away."""
    nobody: frozenset[str] = frozenset()
    alone = [Position({origin: owner}, fresh, nobody) for fresh in {nobody, frozenset({origin} & {START_OF[owner]})}]
    reach: Reach = {}
    for steps in (*range(-LONGEST_BACK, 0), *range(1, LONGEST_MOVE + 1)):
        reach[steps] = []
        for target in rules.board.targets(owner, origin, steps):
            route = rules.board.route(origin, target)
            if not all(hindrance(rules, position, owner, origin, target, route) for position in alone):
                reach[steps].append(Move(((origin, target),)))
    return reach
