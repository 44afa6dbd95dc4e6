"""The rules of one game: a preset, a number of seats and a value for every option."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from sys import intern
from typing import Any

from .board import LETTERS, Board, shared_board
from .cards import JOKER, SUIT, Powers, card_powers
from .messages import Message, NotationError, RulesError, quoted
from .presets import OPTIONS, PAIRED_SEATS, PRESETS, Family

DRAWN_HAND = 5


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Rules:
    """Made by `make_rules`. Two are equal when the same game is played, whatever preset they started from."""

    preset: str
    seats: int

    teams: bool
    section: int
    entrance: int
    overshoot: str
    guard: str
    back_from_home: bool
    swap_from_start: bool
    ace: str
    king: str
    queen: str
    four: str
    five: str
    seven: str
    ten: str
    help: str
    win: str
    deals: str
    dealer: str
    head_start: bool
    direction: str
    turns: str

    family: Family
    board: Board
    letters: tuple[str, ...]  # the seats that are taken
    turn_order: tuple[str, ...]
    sides: tuple[tuple[str, ...], ...]
    partner: Mapping[str, str]  # empty without teams
    pawns: int  # for each seat
    cards: tuple[str, ...]
    pack: Mapping[str, int]  # how many there are of each card
    powers: Mapping[str, Powers]
    deal_turns: tuple[int, ...]  # the turns that each deal of a cycle gives a player
    when_stuck: str  # what one who cannot play does: fold, discard or redraw
    _options: tuple[tuple[str, str], ...]
    _identity: str

    @property
    def options(self) -> dict[str, str]:
        """Every option, spelt as in a log."""
        return dict(self._options)

    @property
    def departures(self) -> dict[str, str]:
        """The options that differ from the preset: the least that `make_rules` needs to give these rules."""
        usual = PRESETS[self.preset].defaults(self.teams)
        usual["teams"] = "yes" if self.seats in PAIRED_SEATS else "no"
        return {name: value for name, value in self._options if value != usual[name]}

    def side_of(self, seat: str) -> tuple[str, ...]:
        return self.sides[self.letters.index(seat) % len(self.sides)]

    def check_seat(self, seat: str) -> str:
        if seat not in self.letters:
            raise NotationError(Message("no-seat", text=quoted(seat), known=self.letters))
        return seat

    def check_card(self, card: str) -> str:
        if card not in self.pack:
            raise NotationError(Message("no-card", text=quoted(card)))
        return card

    def check_square(self, square: str) -> str:
        if square not in self.board.squares:
            raise NotationError(Message("no-square", text=quoted(square)))
        return intern(square)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def __reduce__(self) -> tuple[Any, ...]:
        return make_rules, (self.preset, self.seats, self.options)

    def __repr__(self) -> str:
        return f"make_rules({self.preset!r}, {self.seats}, {self.departures})"


def make_rules(preset: str = "keezen", seats: int = 4, options: Mapping[str, object] | None = None) -> Rules:
    """The preset for so many seats, with departures such as `{"five": "push"}`. Raises `RulesError`."""
    if not isinstance(preset, str) or preset not in PRESETS:
        raise RulesError(Message("no-preset", name=quoted(preset), known=tuple(PRESETS)))
    base = PRESETS[preset]
    if not isinstance(seats, int) or seats not in base.seats:
        raise RulesError(Message("no-seats", preset=preset, seats=seats, known=base.seats))
    if not isinstance(options, Mapping | None):
        raise RulesError(Message("bad-options", text=quoted(options)))
    chosen = {name: _checked_value(preset, name, value) for name, value in (options or {}).items()}
    teams = chosen["teams"] == "yes" if "teams" in chosen else seats in PAIRED_SEATS
    if teams and seats not in PAIRED_SEATS:
        raise RulesError(Message("no-teams", seats=seats))
    return _build(preset, seats, tuple((base.defaults(teams) | chosen).items()))


def _checked_value(preset: str, name: str, given: object) -> str:
    if name not in OPTIONS:
        raise RulesError(Message("no-option", name=quoted(name), known=tuple(OPTIONS)))
    value = ("yes" if given else "no") if isinstance(given, bool) else str(given)
    allowed = PRESETS[preset].values(name)
    if value not in OPTIONS[name]:
        raise RulesError(Message("no-value", name=name, value=quoted(value), known=allowed))
    if value not in allowed:
        raise RulesError(Message("other-pack", name=name, value=value, preset=preset, known=allowed))
    return value


@lru_cache(maxsize=256)
def _build(preset: str, seats: int, spelt: tuple[tuple[str, str], ...]) -> Rules:
    options = dict(spelt)
    typed: dict[str, Any] = {name: _typed(value) for name, value in spelt}
    family = PRESETS[preset].family
    teams = typed["teams"]
    letters = ("A", "C") if seats == 2 else tuple(LETTERS[:seats])
    side_count = seats // 2 if teams else seats
    pack = dict.fromkeys(SUIT, family.copies or seats) | ({JOKER: family.jokers} if family.jokers else {})
    drawing = options["deals"] == "draw"
    when_stuck = "discard" if drawing else "fold"
    if family.redraw_alone and not teams:
        when_stuck = "redraw"
    return Rules(
        preset=preset,
        seats=seats,
        **typed,
        family=family,
        board=shared_board(letters, family.sections[seats], typed["section"], typed["entrance"]),
        letters=letters,
        turn_order=letters if options["turns"] == options["direction"] else (letters[0], *letters[:0:-1]),
        sides=tuple(letters[first::side_count] for first in range(side_count)),
        partner={seat: letters[index - side_count] for index, seat in enumerate(letters)} if teams else {},
        pawns=4 if teams else family.pawns_alone,
        cards=tuple(pack),
        pack=pack,
        powers=card_powers(options, jokers=family.jokers > 0),
        deal_turns=(len(SUIT),) if drawing else tuple(int(size) for size in options["deals"].split("-")),
        when_stuck=when_stuck,
        _options=spelt,
        _identity=f"{family.name} {seats} {_options_that_matter(options)}",
    )


def _typed(value: str) -> bool | int | str:
    if value in ("yes", "no"):
        return value == "yes"
    return int(value) if value.isdigit() else value


def _options_that_matter(options: dict[str, str]) -> dict[str, str]:
    idle: set[str] = set()
    if options["teams"] == "no":
        idle |= {"help", "win"}
    if options["deals"] == "draw":
        idle.add("dealer")  # there is one deal to a shuffle
    return {name: value for name, value in options.items() if name not in idle}
