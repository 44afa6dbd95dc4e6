"""Where everything lies. Each section is an arm with the home lane down its middle: four make a cross, more a star."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from games.engine import Rules

STEP = 100  # from one square to the next
HALF_ARM = 2  # in steps, as are all lengths below
BOX_RADIUS = 1.4
CROSS_BOX_RADIUS = 1.6
CLEARANCE = 0.75  # from the middle of the track to what lies beside it


class Point(NamedTuple):
    x: int
    y: int


@dataclass(frozen=True)
class Place:
    """What belongs to one section, apart from its squares."""

    box: Point
    slots: tuple[Point, ...]
    plate: Point  # where the name goes
    plate_angle: int
    facing: int  # degrees clockwise that turn a text towards whoever sits there


@dataclass(frozen=True)
class Layout:
    """The middle of the board is at 0, 0."""

    radius: int
    is_cross: bool
    box_radius: int
    squares: dict[str, Point]  # track and lanes, and each box under its seat's letter
    places: dict[str, Place]


@lru_cache(maxsize=64)
def layout(rules: Rules, viewer: str) -> Layout:
    """With the viewer's arm at the bottom."""
    return _Surveyor(rules, viewer).survey()


class _Surveyor:
    def __init__(self, rules: Rules, viewer: str) -> None:
        self.rules = rules
        self.arms = len(rules.board.sections)
        self.bottom_arm = rules.board.sections.index(viewer)
        self.mirror = 1 if rules.direction == "clockwise" else -1
        self.wedge = 2 * math.pi / self.arms
        self.side = (rules.section - 2 * HALF_ARM) // 2
        self.armpit = HALF_ARM / math.tan(self.wedge / 2)
        self.tip = self.armpit + self.side
        self.is_cross = self.arms == 4
        self.box_radius = CROSS_BOX_RADIUS if self.is_cross else BOX_RADIUS

    def survey(self) -> Layout:
        board = self.rules.board
        squares = {square: self._on_track(index + self.rules.entrance) for index, square in enumerate(board.track)}
        places = {}
        for seat in self.rules.letters:
            arm = board.sections.index(seat)
            for depth, square in enumerate(board.lanes[seat], 1):
                squares[square] = self._point(arm, 0, self.tip - depth)
            places[seat] = self._place(arm)
            squares[seat] = places[seat].box
        radius = self.tip + (0.9 if self.is_cross else 2.2)
        return Layout(round(radius * STEP), self.is_cross, round(self.box_radius * STEP), squares, places)

    def _point(self, arm: float, ahead: float, outward: float) -> Point:
        """From a place on an arm: so far in the direction of travel, and so far from the board's middle."""
        angle = (arm - self.bottom_arm) * self.wedge
        x = -ahead * math.cos(angle) - outward * math.sin(angle)
        y = -ahead * math.sin(angle) + outward * math.cos(angle)
        return Point(round(x * STEP) * self.mirror, round(y * STEP))

    def _on_track(self, steps: int) -> Point:
        """So many steps on from the entrance of A's lane, which is the middle of its arm's tip."""
        arm, along = divmod(steps + self.rules.section // 2, self.rules.section)
        along -= self.rules.section // 2
        ahead = max(-HALF_ARM, min(HALF_ARM, along))
        return self._point(arm, ahead, self.tip - abs(along - ahead))

    def _place(self, arm: int) -> Place:
        turned = round(math.degrees((arm - self.bottom_arm) * self.wedge)) * self.mirror
        if self.is_cross:
            middle = (HALF_ARM + self.tip + 1.5) / 2
            corner = self._point(arm, middle, middle)
            box = Point(corner.x, corner.y - round(0.7 * STEP))
            plate, angle = Point(corner.x, corner.y + round(1.75 * STEP)), 0
        else:
            nearest = (HALF_ARM + CLEARANCE + self.box_radius) / math.sin(self.wedge / 2)
            box = self._point(arm + 0.5, 0, max(nearest, self.tip - 1.5))
            plate = self._point(arm, 0, self.tip + 1.3)
            angle = (turned + 90) % 180 - 90
        return Place(box, self._slots(box), plate, angle, turned % 360)

    def _slots(self, box: Point) -> tuple[Point, ...]:
        count = self.rules.pawns
        reach = (self.box_radius - 0.6) * STEP
        angles = (2 * math.pi * (slot + 0.5) / count for slot in range(count))
        return tuple(Point(box.x + round(reach * math.sin(at)), box.y + round(reach * math.cos(at))) for at in angles)
