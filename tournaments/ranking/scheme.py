"""How a slip turns into points: data that an organiser can adapt."""

from dataclasses import asdict, dataclass, fields, replace
from typing import Any

from tournaments.ranking.exact import MAX_POINTS, Number, is_points, is_whole
from tournaments.text import Invalid, Sentence, gettext_noop

MAX_SIDES = 8
MAX_PAWNS = 8

BYES = {
    "no-show": gettext_noop("As a win by no-show"),
    "average": gettext_noop("The entry's own average"),
    "fixed": gettext_noop("A fixed score"),
}


@dataclass(frozen=True)
class Scheme:
    """A side gets `per_pawn` for each pawn home, plus one of `win`, `win_on_time`, `draw` and `loss`."""

    per_pawn: Number = 0
    win: Number = 0
    win_on_time: Number = 0
    draw: Number = 0
    loss: Number = 0
    unfinished_is_draw: bool = False
    entered_points: bool = False
    no_show_pawns: tuple[int, int] = (8, 4)
    bye: str = "no-show"
    bye_points: Number = 0
    # At a table of more than two sides these replace the points for a win, a draw and a loss.
    by_place: tuple[Number, ...] = ()

    def __post_init__(self) -> None:
        unusable = [field.name for field in fields(self) if not _is_usable(field.name, getattr(self, field.name))]
        if unusable:
            raise Invalid(*map(_unusable, unusable))

    def for_pawns(self, pawns_to_win: int) -> "Scheme":
        """The same scheme with its no-show score scaled to the game: 8-4 is 4-2 for sides of one player."""
        winner, loser = self.no_show_pawns
        if winner <= pawns_to_win:
            return self
        return replace(self, no_show_pawns=(pawns_to_win, loser * pawns_to_win // winner))

    def to_json(self) -> dict[str, Any]:
        return {name: list(value) if isinstance(value, tuple) else value for name, value in asdict(self).items()}

    @classmethod
    def from_json(cls, data: object) -> "Scheme":
        if not isinstance(data, dict):
            raise Invalid(Sentence(gettext_noop("A scoring scheme must be a JSON object.")))
        known = {field.name for field in fields(cls)}
        for name in data:
            if name not in known:
                raise Invalid(Sentence(gettext_noop("A scoring scheme has no setting %(name).40s."), name=ascii(name)))
        settings: dict[str, Any] = {
            name: tuple(value) if isinstance(value, list) else value for name, value in data.items()
        }
        return cls(**settings)


def _is_usable(name: str, value: object) -> bool:
    match name:
        case "unfinished_is_draw" | "entered_points":
            return isinstance(value, bool)
        case "bye":
            return isinstance(value, str) and value in BYES
        case "no_show_pawns":
            if not isinstance(value, tuple) or len(value) != 2:
                return False
            return is_whole(value[0], 0, MAX_PAWNS) and is_whole(value[1], 0, value[0])
        case "by_place":
            if not isinstance(value, tuple) or len(value) > MAX_SIDES:
                return False
            return all(is_points(points, least=-MAX_POINTS) for points in value)
    return is_points(value, least=-MAX_POINTS)


def _unusable(name: str) -> Sentence:
    match name:
        case "unfinished_is_draw" | "entered_points":
            return Sentence(gettext_noop("“%(name)s” must be true or false."), name=name)
        case "bye":
            return Sentence(gettext_noop("A bye is scored as one of: %(choices)s."), choices=", ".join(BYES))
        case "no_show_pawns":
            return Sentence(gettext_noop("A no-show score is two numbers of pawns from 0 to 8, the winner's first."))
        case "by_place":
            return Sentence(gettext_noop("Points by place are a list of at most 8 numbers, first place first."))
    return Sentence(gettext_noop("“%(name)s” must be a number from -%(most)s to %(most)s."), name=name, most=MAX_POINTS)


SCHEMES = {
    "nk": Scheme(per_pawn=2, win=10),
    "2-1-0": Scheme(win=2, win_on_time=2, draw=1),
    "3-1-0": Scheme(win=3, win_on_time=3, draw=1, unfinished_is_draw=True),
    "points": Scheme(entered_points=True, bye="average"),
}

SCHEME_TITLES = {
    "nk": gettext_noop("NK: 2 points a pawn home, 10 more for a win inside the time"),
    "2-1-0": gettext_noop("2-1-0: on time, more pawns home wins"),
    "3-1-0": gettext_noop("3-1-0: an unfinished game is a draw"),
    "points": gettext_noop("Points of your own, entered as they are"),
}

TIE_BREAKS = {
    "wins": gettext_noop("Wins"),
    "pawn-difference": gettext_noop("Pawn difference"),
    "pawns-home": gettext_noop("Pawns home"),
    "fewest-conceded": gettext_noop("Fewest pawns conceded"),
    "opponents-points": gettext_noop("Opponents' points"),
    "head-to-head": gettext_noop("Head to head"),
    "play-off": gettext_noop("Play-off or lot"),
}


def default_tie_breaks(scheme: Scheme) -> tuple[str, ...]:
    if scheme.entered_points:
        return ("wins", "opponents-points")
    return ("wins", "pawn-difference", "opponents-points")


def check_tie_breaks(tie_breaks: object) -> tuple[str, ...]:
    """The list without repeats; refuses anything but a list of names from `TIE_BREAKS`."""
    if isinstance(tie_breaks, list | tuple) and all(isinstance(n, str) and n in TIE_BREAKS for n in tie_breaks):
        return tuple(dict.fromkeys(tie_breaks))
    raise Invalid(Sentence(gettext_noop("Tie-breaks are a list out of: %(choices)s."), choices=", ".join(TIE_BREAKS)))
