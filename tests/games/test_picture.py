import math
from itertools import combinations, pairwise, product
from xml.etree import ElementTree

import pytest

from games import engine
from games.picture import Scene, draw_board
from games.picture.layout import STEP, layout
from games.seating import Seating
from tests.referee.logs.games import CLUB


def boards(seats):
    for section, entrance, direction in product(
        *(engine.OPTIONS[name] for name in ("section", "entrance", "direction"))
    ):
        options = {"section": section, "entrance": entrance, "direction": direction}
        yield engine.make_rules("keezen", seats, options)
        if seats <= 6:
            yield engine.make_rules("dog", seats, options)


@pytest.mark.parametrize("seats", range(2, 9))
def test_on_every_board_neighbours_touch_and_nothing_overlaps(seats):
    for rules in boards(seats):
        board, plan = rules.board, layout(rules, rules.letters[-1])
        at = plan.squares
        ways = [
            [*board.track, board.track[0]],
            *([board.entrances[seat], *board.lanes[seat]] for seat in rules.letters),
        ]
        assert all(abs(math.dist(at[one], at[other]) - STEP) < 2 for way in ways for one, other in pairwise(way))
        assert min(math.dist(at[one], at[other]) for one, other in combinations(board.squares, 2)) > 0.7 * STEP
        for place in plan.places.values():
            assert min(math.dist(place.box, at[square]) for square in board.squares) > plan.box_radius + STEP / 2
            assert max(map(abs, place.box)) + plan.box_radius < plan.radius
        assert max(abs(value) for point in at.values() for value in point) + STEP / 2 < plan.radius


@pytest.mark.parametrize("seats", range(2, 9))
def test_the_viewer_sits_at_the_bottom_and_pawns_go_the_way_of_the_rules(seats):
    for rules in boards(seats):
        for viewer in rules.letters:
            at = layout(rules, viewer).squares
            assert at[f"{viewer}H1"].x == 0 < at[f"{viewer}H1"].y
            assert (at[f"{viewer}3"].x < 0) == (at[viewer].x < 0) == (rules.direction == "clockwise")


def test_every_pawn_is_drawn_on_its_square_with_its_letter_and_colour():
    position = engine.parse_position(CLUB, "A: B7 AH4; D: D0")
    svg = ElementTree.fromstring(draw_board(CLUB, Scene.of(CLUB, position, turn="D"), Seating(colours={"A": "black"})))
    pawns = [pawn for pawn in svg.iter("g") if "data-seat" in pawn.attrib]
    assert len(pawns) == 16
    assert [(pawn.get("data-square"), pawn.findtext("text")) for pawn in pawns if "black" in pawn.get("class")] == [
        ("B7", "A"),
        ("AH4", "A"),
        ("A", "A"),
        ("A", "A"),
    ]
    assert {circle.get("data-square") for circle in svg.iter("circle")} == {*CLUB.board.squares, *"ABCD", None}
    assert [each.get("data-plate") for each in svg.iter("g") if "on-turn" in each.get("class", "")] == ["D"]


@pytest.mark.parametrize(
    ("move", "trails"),
    [
        ("D14-AH2", [("D14", "D15", "AH1", "AH2")]),
        ("A1-D15", [("A1", "A0", "D15")]),
        ("A-A0", [("A", "A0")]),
        ("A1-C9", [("A1", "C9")]),
        ("A5<>C3", [("A5", "C3"), ("C3", "A5")]),
    ],
)
def test_a_move_is_drawn_along_its_squares(move, trails):
    assert list(Scene.of(CLUB, None, move=engine.parse_move(CLUB, move)).trails) == trails


@pytest.mark.parametrize(
    ("line", "ringed", "beaten"),
    [("A A A3-A4", ("A3",), ("A4",)), ("A J A3<>A4", ("A3", "A4"), ()), ("A K start", ("A",), ())],
)
def test_a_play_that_is_about_to_be_made_has_rings_round_its_pawns(line, ringed, beaten):
    position = engine.parse_position(CLUB, "A: A3; B: A4")
    scene = Scene.before(CLUB, position, engine.parse_line(CLUB, line))
    assert (scene.pawns, scene.turn, scene.highlights, scene.beaten) == (position.pawns, "A", ringed, beaten)


def test_a_colour_that_is_unknown_or_taken_gives_way_to_a_free_one():
    game = next(engine.read('[Colours "a=Green, B=green C=mauve Z"]\nA K start'))
    assert Seating.of(game).colours == {"A": "green", "B": "red", "C": "blue", "D": "yellow"}
