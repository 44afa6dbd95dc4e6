"""The lines of a log in plain words, with colours and without the names of squares."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext_lazy

from games.engine import Line, Move, Position, Rules, State, Step
from games.engine.board import LANE_OWNER
from games.engine.cards import card_names
from games.engine.moves import spelt_out
from games.engine.position import steps_from_home
from games.engine.slips import pawns_beaten
from games.language import language
from games.seating import Seating

PAWN_COLOURS = {
    "red": pgettext_lazy("the … pawn", "red"),
    "blue": pgettext_lazy("the … pawn", "blue"),
    "yellow": pgettext_lazy("the … pawn", "yellow"),
    "green": pgettext_lazy("the … pawn", "green"),
    "purple": pgettext_lazy("the … pawn", "purple"),
    "orange": pgettext_lazy("the … pawn", "orange"),
    "black": pgettext_lazy("the … pawn", "black"),
    "white": pgettext_lazy("the … pawn", "white"),
}
# From the pawn that is nearest to home. A colour has at most five.
PLACES = (
    pgettext_lazy("the … pawn", "front"),
    pgettext_lazy("the … pawn", "second"),
    pgettext_lazy("the … pawn", "third"),
    pgettext_lazy("the … pawn", "fourth"),
)
LAST_PLACE = pgettext_lazy("the … pawn", "rear")


def describe_step(rules: Rules, step: Step, seating: Seating, *, show_hands: bool = True) -> str:
    """Tells a line of a game. Without `show_hands` it names no card of a fold, discard or redraw."""
    line, position = step.line, step.before.position
    if line.kind == "play":
        return describe_play(rules, position, line, seating)
    templates = {
        "fold": _("%(player)s throws in the hand"),
        "discard": _("%(player)s discards a card"),
        "redraw": _("%(player)s exchanges a card"),
        "talk": _("%(player)s gets a discussion penalty"),
        "position": _("The pawns are set as they stand on the table"),
        "gap": _("Some turns were not recorded"),
        "deal": _("%(player)s deals: deal %(deal)s of the cycle"),
        "time": _("Time is called"),
    }
    what = templates[line.kind] % {"player": seating.player(line.seat), "deal": line.deal}
    if show_hands and line.cards:
        what += f": {card_names(line.cards, language())}"
    elif position and step.beaten:
        pawn = _Pawns(rules, position, line.seat, seating).named(step.beaten[0][1], with_colour=True)
        what += ": " + _("%(pawn)s goes back to the box") % {"pawn": pawn}
    return f"{what}."


def describe_play(rules: Rules, position: Position | None, line: Line, seating: Seating) -> str:
    """Tells a card and its move, from the position before it. It need not have been played, nor be legal."""
    values = {"player": seating.player(line.seat), "card": card_names([line.card], language())}
    opening = _("%(player)s plays the %(card)s") % values
    if position is None:
        return f"{opening}."
    pawns, move = _Pawns(rules, position, line.seat, seating), spelt_out(rules, position, line.seat, line.move)
    deeds = list(pawns.deeds(move))
    origin, target = move.parts[0]
    if len(move.parts) == 1 and not move.swap and line.card == str(pawns.steps_on_track(origin, target)):
        deeds = []  # the card says how far
        if pawns.needs_naming(origin):
            opening = _("%(player)s plays the %(card)s with %(pawn)s") % (values | {"pawn": pawns.named(origin)})
    if beaten := [pawns.victim(*pawn) for pawn in pawns_beaten(rules, position, line.card, move)]:
        deeds.append(_("captures %(pawns)s") % {"pawns": _listed(beaten)})
    return f"{_listed([opening, *deeds])}."


def _listed(parts: list[str]) -> str:
    *first, last = parts
    return _("%(first)s and %(last)s") % {"first": ", ".join(first), "last": last} if first else last


class _Pawns:
    """Names the pawns of a position as the player at `seat` would: by their colour and their place in the race."""

    def __init__(self, rules: Rules, position: Position, seat: str, seating: Seating) -> None:
        self.rules, self.position, self.seat = rules, position, seat
        self.colours = seating.colours or seating.completed(rules).colours

    def named(self, square: str, *, with_colour: bool = False) -> str:
        owner = self.position.pawns.get(square)
        if owner is None:
            return _("a pawn")
        kind = [] if owner == self.seat and not with_colour else [PAWN_COLOURS[self.colours[owner]]]
        race = self._race(owner)
        if square in race and len(race) > 1:
            kind.insert(0, LAST_PLACE if square == race[-1] else PLACES[race.index(square)])
        return _("the %(kind)s pawn") % {"kind": " ".join(map(str, kind))} if kind else _("a pawn")

    def needs_naming(self, square: str) -> bool:
        return self.position.pawns.get(square) != self.seat or len(self._race(self.seat)) > 1

    def victim(self, owner: str, square: str) -> str:
        # An earlier part of a 7 may have brought the pawn to this square.
        is_there = self.position.pawns.get(square) == owner
        return self.named(square, with_colour=True) if is_there else self._any(owner)

    def steps_on_track(self, origin: str, target: str) -> int | None:
        on_track = origin in self.rules.board.index and target in self.rules.board.index
        return self.rules.board.route(origin, target).steps if on_track else None

    def deeds(self, move: Move) -> Iterator[str]:
        if move.swap:
            own_first = sorted(move.parts[0], key=lambda square: self.position.pawns.get(square) != self.seat)
            one, other = (self.named(square, with_colour=True) for square in own_first)
            yield _("swaps %(one)s with %(other)s") % {"one": one, "other": other}
        else:
            yield from (self._deed(origin, target) for origin, target in move.parts)

    def _deed(self, origin: str, target: str) -> str:
        if origin in self.rules.letters:
            return _("starts %(pawn)s") % {"pawn": _("a pawn") if origin == self.seat else self._any(origin)}
        steps = self.rules.board.route(origin, target).steps
        values = {"pawn": self.named(origin), "steps": abs(steps)}
        if steps < 0:
            return (
                ngettext("moves %(pawn)s %(steps)s square back", "moves %(pawn)s %(steps)s squares back", -steps)
                % values
            )
        if target in LANE_OWNER:
            return (
                _("moves %(pawn)s further into home") if origin in LANE_OWNER else _("brings %(pawn)s home")
            ) % values
        return ngettext("moves %(pawn)s %(steps)s square on", "moves %(pawn)s %(steps)s squares on", steps) % values

    def _any(self, owner: str) -> str:
        return _("one %(colour)s pawn") % {"colour": PAWN_COLOURS[self.colours[owner]]}

    def _race(self, owner: str) -> list[str]:
        """The squares of a colour's pawns on the track, from the one that is nearest to home."""
        squares = [square for square, its in self.position.pawns.items() if its == owner and square not in LANE_OWNER]
        return sorted(squares, key=lambda square: steps_from_home(self.rules, self.position, square))


def describe_state(state: State, seating: Seating) -> str:
    """Whose turn it is, or how the game ended."""
    if state.ended == "won":
        return _("Won by %(players)s.") % {"players": seating.team(state.winner)}
    if state.ended == "time":
        return _("The game ended on time.")
    if state.position is None:
        return _("The log does not show where the pawns stand now.")
    return _("%(player)s is to play.") % {"player": seating.player(state.turn)} if state.turn else ""
