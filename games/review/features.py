"""Turns situations into the numbers that the network reads: some for each pawn, and some for each seat.

An array's first axis is the situation. Pawns come four to a seat, in seat order. A pawn's *place* is where it stands on
its own way home, and its *spot* is the place together with its seat.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine import Position, Rules
from games.engine.board import LANE_LENGTH, LONGEST_MOVE
from games.engine.cards import SEVEN, Powers

from .situations import CARDS, SEATS, Situation

Floats = NDArray[np.float32]
Codes = NDArray[np.uint8]
Array = NDArray[Any]

PAWNS = 16
# Places are the box, the four squares of the lane, a fresh start, and then the track by the steps to the lane.
BOX, FRESH = 0, LANE_LENGTH + 1
# A distance is 0 for none, 1 to 13 forward, and then these.
BACK_4, BACK_1 = LONGEST_MOVE + 1, LONGEST_MOVE + 2
DISTANCES = BACK_1 + 1
FAR = 2 * LONGEST_MOVE + 1  # beyond any two cards
CARD_PARTS = {"seen": len(CARDS), "hands": len(SEATS) * len(CARDS), "held": 4, "turn": 1, "dealer": 1, "deal": 1}

_SPLITS = np.cumsum([PAWNS, *CARD_PARTS.values()])[:-1]
_SEAT_OF = np.repeat(np.arange(4), 4)
_PARTNER = [2, 3, 0, 1]
# From each seat to each pawn's seat, how many seats further it is: 0 is the own, and 2 the partner's.
_APART = (_SEAT_OF - np.arange(4)[:, None]) % 4
_RELATIONS = np.array([_APART % 2 == 1, _APART == 2, _APART == 0], np.float32)
_OTHERS = (_SEAT_OF * 4)[:, None] + (np.arange(PAWNS)[:, None] + [1, 2, 3]) % 4  # a pawn's three fellows
_STRETCHES = 17


class Features(NamedTuple):
    pawns: Floats  # situation, pawn, feature
    seats: Floats  # situation, seat, feature


class _Way(NamedTuple):
    """The forward steps of each pawn."""

    to_deepest: Array  # to the deepest square of its lane that it can get to
    to_guard: Array  # before a guarded start stops it
    room: Array  # that it can make at most
    spare: Array  # of a 7, that its fellows can take over


class Encoder:
    """Holds what the rules say about each place and card, so that a situation only needs looking up."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        board = rules.board
        self._places = {
            seat: {square: FRESH + board.steps_to_lane(seat, square) for square in board.track}
            | {square: depth for depth, square in enumerate(board.lanes[seat], 1)}
            for seat in SEATS
        }
        self._describe_places()
        self._describe_pairs()
        self._describe_cards()

    def encode(self, situations: Sequence[Situation]) -> Codes:
        """Gives a row of bytes for each situation, which is the cheap way to keep many."""
        rows = b"".join([self._position_code(position) + cards.code for position, cards in situations])
        return np.frombuffer(rows, np.uint8).reshape(len(situations), -1)

    def _position_code(self, position: Position) -> bytearray:
        code, slots = bytearray(PAWNS), {"A": 0, "B": 4, "C": 8, "D": 12}
        for square, seat in position.pawns.items():
            code[slots[seat]] = FRESH if square in position.fresh else self._places[seat][square]
            slots[seat] += 1
        return code

    def _describe_places(self) -> None:
        rules, lap = self.rules, len(self.rules.board.track)
        place = np.arange(FRESH + 1 + lap)
        start = self._places["A"]["A0"]
        self._on_track = track = place >= FRESH
        self._depth = np.where(track, 0, place)
        from_start = lap + 1 if rules.entrance == 0 else start - FRESH
        self._to_go = to_go = np.where(track, np.where(place == FRESH, from_start, place - FRESH), 1 - place)
        self._square = (1 - rules.entrance - to_go) % lap  # counted from the own start
        self._guards = (place == FRESH) | ((place == start) & (rules.guard == "any"))
        self._exposed = track & ~self._guards
        self._progress = np.where(place == BOX, 0, 1 - to_go / (lap + 2)).astype(np.float32)
        stretch = np.abs(to_go / lap * (_STRETCHES - 1) - np.arange(_STRETCHES)[:, None])
        self._of_place = np.array(
            [
                *(place == each for each in range(FRESH + 1)),
                *(track & (to_go == steps) for steps in range(1, LONGEST_MOVE + 1)),
                *(track & (to_go == lap - steps) for steps in range(-1, 5)),
                *(track & (self._square == seat * rules.section) for seat in range(4)),
                *(track * np.maximum(0, 1 - stretch)),
                track,
                self._guards,
                self._progress,
            ],
            np.float32,
        ).T.copy()
        # By which squares of a lane are taken, and a pawn's depth: the deepest square that it can get to.
        self._deepest = np.array(
            [
                [next((at for at in range(depth, LANE_LENGTH) if taken >> at & 1), LANE_LENGTH) for depth in range(5)]
                for taken in range(1 << LANE_LENGTH)
            ]
        )

    def _describe_pairs(self) -> None:
        rules, lap = self.rules, len(self.rules.board.track)
        starts = np.arange(4) * rules.section
        square = (starts[:, None] + self._square).ravel() % lap
        track, exposed, to_go = (np.tile(each, 4) for each in (self._on_track, self._exposed, self._to_go))
        seat = np.repeat(np.arange(4), len(self._to_go))
        ahead = (square - square[:, None]) % lap
        meets = track[:, None] & exposed
        forward = (ahead <= LONGEST_MOVE) & ((ahead < to_go[:, None]) | (rules.overshoot == "lap"))
        distance = np.select([forward, ahead == lap - 4, ahead == lap - 1], [ahead, BACK_4, BACK_1])
        self._distance = (distance * meets).astype(np.uint8)
        swaps = meets & (seat != seat[:, None]) & (exposed | rules.swap_from_start)[:, None]
        self._swap_gain = np.maximum(0, to_go[:, None] - 1 - (to_go[:, None] - 1 - ahead) % lap) * swaps
        self._swap_gain = self._swap_gain.astype(np.uint8)
        to_start = (starts - square[:, None]) % lap
        in_the_way = track[:, None] & (to_start > 0) & (to_start < to_go[:, None])
        self._room_before_start = np.where(in_the_way, np.minimum(to_start - 1, FAR), FAR).astype(np.uint8)
        self._on_start_of = (exposed[:, None] & (to_start == 0)).astype(np.float32)

    def _describe_cards(self) -> None:
        rules = self.rules
        powers = [rules.powers.get(card, Powers()) for card in CARDS]
        self._pack = np.array([rules.pack.get(card, 0) for card in CARDS], np.float32)
        self._starts = np.array([power.start for power in powers], np.float32)
        self._swaps = np.array([power.swap for power in powers], np.float32)
        self._splits = np.array([power.split for power in powers], np.float32)
        self._walks = np.zeros((len(CARDS), DISTANCES), np.float32)
        for walks, power in zip(self._walks, powers, strict=True):
            walks[SEVEN] = power.split
            walks[[{-4: BACK_4, -1: BACK_1}.get(steps, steps) for steps in power.steps]] = 1
        forward = self._walks[:, :BACK_4]
        self._two_walks = np.minimum(1, [np.convolve(one, other) for one in forward for other in forward])
        distance = np.arange(DISTANCES)
        self._fits = ((distance <= np.arange(FAR + 1)[:, None]) | (distance >= BACK_4)).astype(np.float32)
        # By the steps that other pawns can take over: the parts of a 7 that are left for this one.
        self._parts = ((distance >= SEVEN - np.arange(SEVEN)[:, None]) & (distance < SEVEN)).astype(np.float32)
        order = np.array([rules.turn_order.index(seat) for seat in SEATS])
        self._waits = np.eye(4, dtype=np.float32)[(order - order[:, None]) % 4]
        sizes = rules.deal_turns
        deals = [
            (deal == 0, deal == len(sizes) - 1, min(sizes[(deal + 1) % len(sizes)], 6) / 6)
            for deal in range(len(sizes))
        ]
        self._of_deal = np.array(deals, np.float32)

    def features(self, codes: Codes) -> Features:
        count = len(codes)
        place, seen, hands, held, turn, dealer, deal = np.split(codes, _SPLITS, axis=1)
        place = place.astype(np.intp)
        known = hands.reshape(count, 4, -1).astype(np.float32)
        unknown = np.maximum(0, held - known.sum(2))
        unseen = np.maximum(1e-3, self._pack - seen - known.sum(1))
        share = unseen / unseen.sum(1, keepdims=True)
        expected = known + unknown[:, :, None] * share[:, None]
        is_last_deal = deal == len(self._of_deal) - 1
        next_hand = 4 * np.where(is_last_deal, self._pack / self._pack.sum(), share)[:, None].repeat(4, axis=1)

        home, on_track, boxed = (
            _by_seat(each).sum(2) for each in (self._depth[place] > 0, self._on_track[place], place == BOX)
        )
        # Whoever has finished plays the partner's pawns.
        helped = (home[:, _PARTNER, None] == LANE_LENGTH) & (self.rules.help != "never")
        usable = expected + helped * expected[:, _PARTNER]
        can_start = np.minimum(1, usable @ self._starts) * (boxed > 0)
        can_swap = np.minimum(1, usable @ self._swaps) * (on_track > 0)

        way = self._way_ahead(place)
        walks = self._walks_with(usable, way)
        prospects = self._prospects(place, way, walks, self._walks_with(next_hand, way), self._two_cards(usable, known))
        meetings = self._meetings(place, walks * self._fits[way.room], can_start, can_swap)
        moving = np.stack([*prospects, *meetings], axis=2, dtype=np.float32)
        numbers = [held / 5, unknown / 5, held == 0, boxed / 4, on_track / 4, on_track == 0, can_start, can_swap]
        numbers.append(next_hand @ self._starts)
        seats = [
            usable,
            np.stack(numbers, axis=2, dtype=np.float32),
            helped,
            home[:, :, None] == np.arange(LANE_LENGTH + 1),
            self._waits[turn[:, 0]],
            self._waits[dealer[:, 0]],
            self._of_deal[deal.repeat(4, axis=1)],
        ]
        pawns = np.concatenate([self._of_place[place], moving], axis=2)
        return Features(pawns, np.concatenate(seats, axis=2, dtype=np.float32))

    def _spots(self, place: Array) -> Array:
        spots: Array = place + _SEAT_OF * len(self._to_go)
        return spots

    def _way_ahead(self, place: Array) -> _Way:
        taken = _by_seat((1 << self._depth[place]) >> 1).sum(2)[:, _SEAT_OF]
        to_deepest = np.where(place == BOX, 0, self._to_go[place] - 1 + self._deepest[taken, self._depth[place]])
        guarded = _by_seat(self._guards[place]).max(2)[:, None]
        to_guard = np.where(guarded, self._room_before_start[self._spots(place)], FAR).min(2)
        goes_on = self._on_track[place] & (self.rules.overshoot == "lap")
        room = np.minimum(to_guard, np.where(goes_on, FAR, to_deepest))
        fellows = room[:, _OTHERS]
        spare = fellows.max(2) if self.rules.seven == "two" else fellows.sum(2)
        return _Way(to_deepest, to_guard, room, np.minimum(spare, SEVEN - 1))

    def _walks_with(self, cards: Array, way: _Way) -> Array:
        """Gives for each pawn how many of its seat's cards are expected to make each distance."""
        walks: Array = (cards @ self._walks)[:, _SEAT_OF]
        walks += (cards @ self._splits)[:, _SEAT_OF, None] * self._parts[way.spare]
        return walks

    def _two_cards(self, cards: Array, known: Array) -> Array:
        """Gives for each pawn how many pairs of its seat's cards are expected to make each number of steps."""
        pairs = cards[:, :, :, None] * cards[:, :, None]
        pairs[:, :, range(len(CARDS)), range(len(CARDS))] -= known
        by_seat: Array = (pairs.reshape(len(cards) * 4, -1) @ self._two_walks / 2).reshape(len(cards), 4, -1)
        return by_seat[:, _SEAT_OF]

    def _prospects(self, place: Array, way: _Way, walks: Array, next_deal: Array, two_cards: Array) -> list[Array]:
        """Gives each pawn's prospects of moving on, and of coming home or to the deepest free square."""
        to_go, track = self._to_go[place], self._on_track[place]
        now, later, in_two = _Ways(walks[:, :, :BACK_4]), _Ways(next_deal[:, :, :BACK_4]), _Ways(two_cards)
        nearest = np.maximum(to_go, 1), np.maximum(way.to_deepest, 1)
        furthest = np.minimum(way.to_deepest, way.to_guard)
        round_the_back = 4 - len(self.rules.board.track)
        behind = np.where(track & (to_go + round_the_back > 0), round_the_back, FAR)
        goes_back = np.minimum(1, walks[:, :, BACK_4])
        return [
            *(ways.between(steps, furthest) for ways in (now, later, in_two) for steps in nearest),
            *(ways.between(np.ones_like(way.room), way.room, most=5) / 3 for ways in (now, later)),
            now.between(to_go + behind, way.to_deepest + behind) * goes_back,
            (behind < 0) * goes_back,
            1 - np.minimum(way.to_guard, LONGEST_MOVE) / LONGEST_MOVE,
            np.minimum(way.room, LONGEST_MOVE) / LONGEST_MOVE,
            ~track & (way.to_deepest > 0),
            track & (way.to_deepest < to_go),
        ]

    def _meetings(self, place: Array, walks: Array, can_start: Floats, can_swap: Floats) -> list[Array]:
        """Gives what each pawn can beat or swap with, and what can do so to it."""
        count, spot, progress = len(place), self._spots(place), self._progress[place]
        pair = spot[:, :, None] * len(self._distance) + spot[:, None]
        distance = self._distance.take(pair)
        reach = np.minimum(1, walks)
        beats = reach.take(distance + DISTANCES * np.arange(count * PAWNS).reshape(count, PAWNS, 1))
        beaten_by = _RELATIONS[2] @ beats
        by_rival, by_partner, by_own = ((beaten_by * relation).sum(1) for relation in _RELATIONS)
        chased = (_RELATIONS[2] @ (distance > 0).astype(np.float32) * _RELATIONS[0]).sum(1)
        worth = beats * (progress[:, None] + np.float32(0.25))
        rivals = _RELATIONS[0][_SEAT_OF]
        gains, losses = (np.einsum("nij,ij->ni", worth, whose) for whose in (rivals, 1 - rivals))
        started_on = (self._on_start_of[spot] * can_start[:, None]).transpose(0, 2, 1)
        swap_gain = self._swap_gain.take(pair).max(2) / len(self.rules.board.track)
        swapped = can_swap @ _RELATIONS[0] * self._exposed[place]
        return [
            by_rival,
            by_rival * progress,
            by_partner,
            by_own,
            chased / 2,
            gains,
            losses,
            (started_on * _RELATIONS[0]).sum(1),
            (started_on * (1 - _RELATIONS[0])).sum(1),
            swap_gain,
            swap_gain * can_swap[:, _SEAT_OF],
            swapped,
            swapped * progress,
        ]


def _by_seat(of_pawns: Array) -> Array:
    return of_pawns.reshape(-1, 4, 4)


class _Ways:
    """For each pawn, the ways in which its seat's cards are expected to make each number of steps."""

    def __init__(self, by_steps: Array) -> None:
        self._up_to = by_steps.cumsum(2)
        self._longest = by_steps.shape[2] - 1
        self._rows = np.arange(len(by_steps) * PAWNS).reshape(-1, PAWNS) * by_steps.shape[2]

    def between(self, fewest: Array, furthest: Array, most: float = 1.5) -> Array:
        """Gives each pawn's ways to make a number of steps in its own range."""
        low, high = (self._up_to.take(self._rows + steps.clip(0, self._longest)) for steps in (fewest - 1, furthest))
        ways: Array = (high - low).clip(0, most)
        return ways
