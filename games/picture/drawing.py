"""From rules, a scene and who sits where to the SVG."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.text import Truncator

from games.engine import Rules, opening_position
from games.picture.layout import Layout, Point, layout
from games.picture.scene import Scene
from games.seating import Seating

NAME_LENGTH = 13


def draw_board(
    rules: Rules, scene: Scene | None = None, seating: Seating | None = None, viewer: str | None = None
) -> SafeString:
    """By default the opening position in the usual colours, as seen from seat A."""
    scene = scene or Scene.of(rules, opening_position(rules))
    seating = (seating or Seating()).completed(rules)
    viewer = viewer if viewer and viewer in rules.letters else "A"
    plan = layout(rules, viewer)
    context = {
        "plan": plan,
        "size": 2 * plan.radius,
        "scene": scene,
        "ground": _ground(rules, viewer, tuple(seating.colours.items())),
        "players": [
            {"seat": seat, "colour": seating.colours[seat], "place": place, "name": _short(seating.names.get(seat, ""))}
            for seat, place in plan.places.items()
        ],
        "pawns": list(_pawns(plan, scene, seating)),
        "trails": [_polyline(plan, trail) for trail in scene.trails],
        "origins": [plan.squares[trail[0]] for trail in scene.trails],
        "beaten": [plan.squares[square] for square in scene.beaten],
        "highlights": [(plan.squares[square], square in plan.places) for square in scene.highlights],
    }
    return render_to_string("games/board.html", context)


@lru_cache(maxsize=64)
def _ground(rules: Rules, viewer: str, seat_colours: tuple[tuple[str, str], ...]) -> SafeString:
    """The empty board is most of the picture, and the same after every move."""
    plan, board, colours = layout(rules, viewer), rules.board, dict(seat_colours)
    track = [
        {"name": square, "at": plan.squares[square], "number": square[1:], "colour": colours.get(square[0])}
        for square in board.track
    ]
    homes = [
        {
            "seat": seat,
            "colour": colours[seat],
            "place": place,
            "way_in": _polyline(plan, [board.entrances[seat], board.lanes[seat][-1]]),
            "lane": [(square, plan.squares[square]) for square in board.lanes[seat]],
        }
        for seat, place in plan.places.items()
    ]
    context = {"plan": plan, "size": 2 * plan.radius, "outline": _polyline(plan, board.track)}
    return render_to_string("games/ground.html", context | {"track": track, "homes": homes})


def _pawns(plan: Layout, scene: Scene, seating: Seating) -> Iterator[dict[str, Any]]:
    for seat, place in plan.places.items():
        out = [square for square, owner in (scene.pawns or {}).items() if owner == seat]
        spots: list[tuple[str, Point]] = [(square, plan.squares[square]) for square in out]
        spots += [(seat, slot) for slot in place.slots[: len(place.slots) - len(out)]]
        for square, at in spots:
            yield {"seat": seat, "colour": seating.colours[seat], "square": square, "at": at}


def _polyline(plan: Layout, squares: Iterable[str]) -> str:
    return " ".join(f"{plan.squares[square].x},{plan.squares[square].y}" for square in squares)


def _short(name: str) -> str:
    """A long name is cut to its first word where that still says something."""
    if len(name) <= NAME_LENGTH:
        return name
    first, *rest = name.split()
    if rest and rest[-1][0].isalpha() and 3 <= len(first) <= NAME_LENGTH - 3 and "&" not in rest:
        return f"{first} {rest[-1][0]}."
    return Truncator(name).chars(NAME_LENGTH)
