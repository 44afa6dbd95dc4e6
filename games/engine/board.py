"""The geometry of a board. A square is its name: `A0` on the track, `AH1` in a home lane, `A` for a box."""

from dataclasses import dataclass
from functools import cache
from sys import intern

LETTERS = "ABCDEFGH"
LANE_LENGTH = 4
# Names are interned: a dict finds the very same string faster than an equal one.
START_OF = {seat: intern(f"{seat}0") for seat in LETTERS}
LANE_OF = {seat: tuple(intern(f"{seat}H{depth}") for depth in range(1, LANE_LENGTH + 1)) for seat in LETTERS}
LANE_OWNER = {square: seat for seat, lane in LANE_OF.items() for square in lane}
LANE_ROOM = {square: LANE_LENGTH - 1 - depth for lane in LANE_OF.values() for depth, square in enumerate(lane)}
LONGEST_MOVE = 13
LONGEST_BACK = 4


@dataclass(frozen=True, slots=True)
class Route:
    """The way from one square to another, whoever stands on it."""

    steps: int  # negative is backwards
    path: tuple[str, ...] = ()  # without the square that is left; empty if no card goes that far
    gates: tuple[str, ...] = ()  # the squares of the path where a pawn can be in the way: starts and lanes
    passes_home_of: str | None = None  # the seat whose entrance it goes forward past
    on_track: bool = False  # it neither begins nor ends in a lane
    start: str | None = None  # the start square on its path


class Board:
    """The track and the home lanes of the seats that are taken."""

    def __init__(self, seats: tuple[str, ...], sections: int, section: int, entrance: int) -> None:
        self.sections = tuple(LETTERS[:sections])
        self.track = tuple(intern(f"{letter}{number}") for letter in self.sections for number in range(section))
        self.index = {square: index for index, square in enumerate(self.track)}
        self.starts = {seat: START_OF[seat] for seat in seats}
        self.lanes = {seat: LANE_OF[seat] for seat in seats}
        self.entrances = {seat: self.track[self.index[START_OF[seat]] - entrance] for seat in seats}
        self.squares = frozenset(self.track).union(*self.lanes.values())
        self.known_routes: dict[str, dict[str, Route]] = {origin: {} for origin in self.squares}

    def route(self, origin: str, target: str) -> Route:
        """Worked out once, as every move asks for one."""
        known = self.known_routes[origin]
        if target not in known:
            known[target] = self._route(origin, target)
        return known[target]

    def steps_to_lane(self, seat: str, square: str) -> int:
        """The forward steps from a track square to the seat's `H1`."""
        return (self.index[self.entrances[seat]] - self.index[square]) % len(self.track) + 1

    def targets(self, seat: str, origin: str, steps: int) -> tuple[str, ...]:
        """Where so many steps can end for a pawn of this seat: in its lane, on the track, or either."""
        lane = LANE_OF[seat]
        if origin in lane:
            depth = lane.index(origin) + 1 + steps
            if depth <= 0:
                return (self._along(self.entrances[seat], depth),)
            return lane[depth - 1 : depth]
        depth = steps - self.steps_to_lane(seat, origin)
        in_lane = lane[depth : depth + 1] if depth >= 0 else ()
        return (*in_lane, self._along(origin, steps))

    def _along(self, square: str, steps: int) -> str:
        return self.track[(self.index[square] + steps) % len(self.track)]

    def _route(self, origin: str, target: str) -> Route:
        path, forward = self._path(origin, target)
        steps = len(path) if forward else -len(path)
        if len(path) > LONGEST_MOVE:
            return Route(steps)
        gates = tuple(square for square in path if square in LANE_OWNER or square in self.starts.values())
        passed = None
        if forward and target not in LANE_OWNER:
            left = (origin, *path)[:-1]
            passed = next((seat for seat, entrance in self.entrances.items() if entrance in left), None)
        on_track = origin not in LANE_OWNER and target not in LANE_OWNER
        start = next((square for square in gates if square not in LANE_OWNER), None)
        return Route(steps, tuple(path), gates, passed, on_track, start)

    def _path(self, origin: str, target: str) -> tuple[list[str], bool]:
        """The squares stepped on, and whether that is forward. On the track it takes the shorter way round."""
        if origin in LANE_OWNER and LANE_OWNER[origin] != LANE_OWNER.get(target):
            seat = LANE_OWNER[origin]
            way_out = [*reversed(LANE_OF[seat][: LANE_OF[seat].index(origin)]), self.entrances[seat]]
            last_on_track = self.entrances[LANE_OWNER[target]] if target in LANE_OWNER else target
            return way_out + self._stretch(self.entrances[seat], last_on_track, -1), False
        if target in LANE_OWNER:
            seat = LANE_OWNER[target]
            lane = list(LANE_OF[seat])
            end = lane.index(target)
            if origin not in lane:
                return self._stretch(origin, self.entrances[seat], 1) + lane[: end + 1], True
            begin = lane.index(origin)
            return (lane[begin + 1 : end + 1], True) if begin <= end else (lane[end:begin][::-1], False)
        ahead = self._stretch(origin, target, 1)
        if len(ahead) <= len(self.track) // 2:
            return ahead, True
        return self._stretch(origin, target, -1), False

    def _stretch(self, origin: str, target: str, way: int) -> list[str]:
        length = (self.index[target] - self.index[origin]) * way % len(self.track)
        return [self._along(origin, step * way) for step in range(1, length + 1)]


shared_board = cache(Board)
