"""A second, naive reading of docs/rules.md that shares no code with the engine.

A pawn walks one square at a time, and every way of playing a card is listed. Slow, and meant to be plain.
"""

from typing import NamedTuple

KINDS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]


class Pawn(NamedTuple):
    seat: str
    square: str
    fresh: bool = False


def at_home(square):
    return square[1:2] == "H"


def on(pawns, square):
    return next((pawn for pawn in pawns if pawn.square == square), None)


class Oracle:
    """A position is a frozenset of the pawns that are out of their boxes."""

    def __init__(self, preset, seats, options):
        self.option = options
        dog = preset in ("dog", "braendi")
        sections = (4 if seats <= 4 else 6) if dog else max(seats, 4)
        self.seats = ["A", "C"] if seats == 2 else list("ABCDEFGH"[:seats])
        self.track = [f"{letter}{n}" for letter in "ABCDEFGH"[:sections] for n in range(int(options["section"]))]
        self.teams = options["teams"] == "yes"
        self.pawns_each = 5 if dog and not self.teams else 4

    def partner(self, seat):
        if not self.teams:
            return None
        return self.seats[(self.seats.index(seat) + len(self.seats) // 2) % len(self.seats)]

    def entrance(self, seat):
        return self.track[self.track.index(f"{seat}0") - int(self.option["entrance"])]

    def finished(self, pawns, seat):
        return sum(pawn.seat == seat and at_home(pawn.square) for pawn in pawns) == 4

    def won(self, pawns):
        for seat in self.seats:
            alone_will_do = not self.teams or self.option["win"] == "first"
            if self.finished(pawns, seat) and (alone_will_do or self.finished(pawns, self.partner(seat))):
                return True
        return False

    def plays(self, pawns, seat, colour):
        if self.finished(pawns, colour):
            return False
        if colour == seat:
            return True
        if colour != self.partner(seat):
            return False
        return {"always": True, "never": False, "finished": self.finished(pawns, seat)}[self.option["help"]]

    def guarded(self, pawn):
        return pawn.square == f"{pawn.seat}0" and (pawn.fresh or self.option["guard"] == "any")

    def step_forward(self, pawn, square, pushed):
        if at_home(square):
            return [] if square[2] == "4" else [f"{pawn.seat}H{int(square[2]) + 1}"]
        onward = self.track[(self.track.index(square) + 1) % len(self.track)]
        if pushed or square != self.entrance(pawn.seat) or (pawn.fresh and square == pawn.square):
            return [onward]
        return [f"{pawn.seat}H1", onward] if self.option["overshoot"] == "lap" else [f"{pawn.seat}H1"]

    def step_back(self, pawn, square):
        if not at_home(square):
            return [self.track[self.track.index(square) - 1]]
        if self.option["back_from_home"] == "no":
            return []
        return [self.entrance(pawn.seat) if square[2] == "1" else f"{pawn.seat}H{int(square[2]) - 1}"]

    def walks(self, pawns, pawn, steps, pushed=False, burning=False):
        """{notation: position} for each way that the pawn can take so many steps."""
        paths = [[pawn.square]]
        for _ in range(abs(steps)):
            longer = []
            for path in paths:
                here = path[-1]
                for square in self.step_forward(pawn, here, pushed) if steps > 0 else self.step_back(pawn, here):
                    other = on(pawns, square)
                    if other is None or not (at_home(square) or self.guarded(other)):
                        longer.append([*path, square])
            paths = longer
        moves = {}
        for path in paths:
            if steps < 0 and at_home(path[-1]):
                continue
            cleared = path if burning else [path[0], path[-1]]
            others = {other for other in pawns if other.square not in cleared}
            moves[f"{path[0]}-{path[-1]}"] = frozenset({*others, Pawn(pawn.seat, path[-1])})
        return moves

    def distances(self, card):
        option = self.option
        special = {
            "A": [1, 11] if option["ace"] == "eleven" else [1],
            "K": [13] if option["king"] == "thirteen" else [],
            "Q": [12],
            "J": [],
            "4": [-4, 4] if option["four"] == "both" else [-4],
            "7": [],
            "10": [10, -1] if option["ten"] == "back" else [10],
        }
        return special[card] if card in special else [int(card)]

    def from_box(self, pawns, colour, card):
        if sum(pawn.seat == colour for pawn in pawns) == self.pawns_each:
            return {}
        start = f"{colour}0"
        victims = [pawn.square for pawn in pawns if pawn.seat != colour and not at_home(pawn.square)]
        squares = []
        if card in ("A", "K"):
            squares = [start]
        elif card == "Q" and self.option["queen"] == "oust-start":
            squares = [square for square in victims if square == start]
        elif card == "Q" and self.option["queen"] == "oust-any":
            squares = victims
        moves = {}
        for square in squares:
            other = on(pawns, square)
            if other is None or not self.guarded(other):
                moves[f"{colour}-{square}"] = (pawns - {other}) | {Pawn(colour, square, square == start)}
        return moves

    def swaps(self, pawns, own):
        if at_home(own.square) or (self.guarded(own) and self.option["swap_from_start"] == "no"):
            return {}
        moves = {}
        for other in pawns:
            if other.seat != own.seat and not at_home(other.square) and not self.guarded(other):
                after = (pawns - {own, other}) | {Pawn(own.seat, other.square), Pawn(other.seat, own.square)}
                moves[f"{own.square}<>{other.square}"] = moves[f"{other.square}<>{own.square}"] = after
        return moves

    def plain_moves(self, pawns, seat, card):
        """{notation: position} for all that a card can do, but for a 7."""
        moves = {}
        if card == "X":
            for kind in KINDS:
                moves |= self.plain_moves(pawns, seat, kind)
            return moves
        for colour in self.seats:
            if self.plays(pawns, seat, colour):
                moves |= self.from_box(pawns, colour, card)
        for pawn in pawns:
            if self.plays(pawns, seat, pawn.seat):
                for steps in self.distances(card):
                    moves |= self.walks(pawns, pawn, steps)
                if card == "J":
                    moves |= self.swaps(pawns, pawn)
            pushable = pawn.seat not in (seat, self.partner(seat)) and not at_home(pawn.square)
            if card == "5" and self.option["five"] == "push" and pushable and not self.guarded(pawn):
                moves |= self.walks(pawns, pawn, 5, pushed=True)
        return moves

    def seven_parts(self, pawns, seat, left, moved):
        """{notation: (position, steps left, pawns moved)} for the next part of a 7."""
        kind = self.option["seven"]
        if kind == "two" and len(moved) == 2:
            return {}
        parts = {}
        for pawn in pawns:
            if not self.plays(pawns, seat, pawn.seat) or pawn in moved:
                continue
            for steps in range(1, left + 1):
                for text, after in self.walks(pawns, pawn, steps, burning=kind == "burn").items():
                    now_moved = () if kind == "burn" else (*moved, on(after, text.split("-")[1]))
                    parts[text] = (after, left - steps, now_moved)
        return parts

    def seven_ends(self, pawns, seat, left=7, moved=()):
        """Every position in which a 7 can end."""
        states, ends = {(pawns, left, moved)}, set()
        while states:
            ends |= {position for position, steps, _ in states if steps == 0}
            states = {after for state in states for after in self.seven_parts(state[0], seat, *state[1:]).values()}
        return ends

    def play(self, pawns, seat, card, text):
        """The position after a move, or None if it is illegal."""
        plain = self.plain_moves(pawns, seat, card).get(text)
        if plain is not None or card not in ("7", "X"):
            return plain
        left, moved = 7, ()
        for part in text.split():
            state = self.seven_parts(pawns, seat, left, moved).get(part)
            if state is None:
                return None
            pawns, left, moved = state
        return pawns if left == 0 else None

    def penalty(self, pawns, seat):
        """The square that a discussion clears."""
        for colour in (seat, self.partner(seat)):
            on_track = [pawn for pawn in pawns if pawn.seat == colour and not at_home(pawn.square)]
            if on_track:
                return min(on_track, key=self.steps_home).square
        return None

    def steps_home(self, pawn):
        steps, square = 0, pawn.square
        while not at_home(square):
            moved = pawn._replace(fresh=pawn.fresh and steps == 0)
            square = self.step_forward(moved, square, pushed=False)[0]
            steps += 1
        return steps
