"""The kinds of event that an organiser starts from. Each can be adapted afterwards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from tournaments.ranking import SCHEMES, Scheme
from tournaments.text import gettext_noop


@dataclass(frozen=True)
class Preset:
    """A kind of event to start from. `stages` and `settings` hold fields of a stage and of the event.

    `images` has the content of those that the settings name.
    """

    title: str
    description: str
    stages: Sequence[Mapping[str, Any]]
    scheme: Scheme = SCHEMES["nk"]
    tie_breaks: Sequence[str] | None = None
    players_per_entry: int = 2
    rules: str = "keezen-club"
    seats: int = 4
    options: Mapping[str, str] = field(default_factory=dict)
    settings: Mapping[str, Any] = field(default_factory=dict)
    images: Mapping[str, bytes] = field(default_factory=dict)


_SWISS = {"format": "swiss", "rounds": 5}
_BEST_FOUR = {"format": "knock-out", "qualifiers": 4}
_BY_PAWNS = ("pawns-home", "fewest-conceded")
_VILLAGE = Preset(
    gettext_noop("Village evening"),
    gettext_noop("Pairs, 3 rounds drawn at random, and a poedelprijs for last place."),
    [{"format": "random", "rounds": 3}],
    settings={"poedelprijs": True, "round_minutes": 45},
)

PRESETS = {
    "nk": Preset(
        gettext_noop("NK"),
        gettext_noop("Pairs, 5 Swiss rounds of 50 minutes, scored as at the Dutch championship."),
        [_SWISS],
    ),
    "nk-final": Preset(
        gettext_noop("NK with a final"),
        gettext_noop("As the NK, and then the best four play semi-finals and a final."),
        [_SWISS, _BEST_FOUR],
    ),
    "village": _VILLAGE,
    "village-points": replace(
        _VILLAGE,
        title=gettext_noop("Village evening with your own points"),
        description=gettext_noop("As the village evening, but the points on the slip are entered as they are."),
        scheme=SCHEMES["points"],
    ),
    "club-evening": Preset(
        gettext_noop("Club evening"),
        gettext_noop("Players enter alone and get a new partner in each of 3 rounds. Suits a season."),
        [{"format": "rotating", "rounds": 3}],
        players_per_entry=1,
    ),
    "round-robin": Preset(
        gettext_noop("Everyone against everyone"),
        gettext_noop("A small field of pairs, in which all meet once."),
        [{"format": "round-robin"}],
        SCHEMES["2-1-0"],
        ("head-to-head", "pawn-difference"),
    ),
    "knock-out": Preset(
        gettext_noop("Cup"),
        gettext_noop("Pairs, seeded by their numbers; the winners go on until the final."),
        [{"format": "knock-out"}],
        SCHEMES["2-1-0"],
    ),
    "singles": Preset(
        gettext_noop("Each for themselves"),
        gettext_noop("No partners: tables of four players, with points by finishing place, over 3 rounds."),
        [{"format": "swiss", "rounds": 3}],
        replace(SCHEMES["2-1-0"], by_place=(4, 3, 2, 1)),
        ("wins", "pawns-home"),
        players_per_entry=1,
        options={"teams": "no"},
    ),
    "dog-qualifier": Preset(
        gettext_noop("DOG qualifier"),
        gettext_noop("Individuals, new partners in each of 4 rounds, 2-1-0 and then pawn difference. Four go on."),
        [{"format": "rotating", "rounds": 4}],
        SCHEMES["2-1-0"],
        ("pawn-difference",),
        players_per_entry=1,
        rules="dog",
        settings={"prize_places": 4, "round_minutes": 60},
    ),
    "swiss-dog": Preset(
        gettext_noop("Swiss Dog tournament"),
        gettext_noop("Pairs, Brändi rules, 5 rounds, 3-1-0 with an unfinished game as a draw."),
        [_SWISS],
        SCHEMES["3-1-0"],
        _BY_PAWNS,
        rules="braendi",
        settings={"round_minutes": 45},
    ),
    "dog-groups": Preset(
        gettext_noop("Dog in groups, then knock-out"),
        gettext_noop("Pairs, Brändi rules, two groups and then crossed semi-finals."),
        [{"format": "groups", "groups": 2}, _BEST_FOUR],
        SCHEMES["3-1-0"],
        _BY_PAWNS,
        rules="braendi",
        settings={"round_minutes": 45},
    ),
}
