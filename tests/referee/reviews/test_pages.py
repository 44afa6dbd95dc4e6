"""Who may read a review, and what it says."""

import json
import re
from dataclasses import replace

import pytest
from django.utils.html import escape, strip_tags

from games import engine, review
from games.descriptions import describe_play
from games.picture import draw_board
from referee.domain.logs import logs
from referee.domain.logs.setting_aside import set_aside
from referee.domain.recording.recording import give_link
from referee.domain.reviews.story import Story
from referee.models import Review
from referee.tasks import catch_up_reviews
from tests.helpers import BY, enter, make_event, start_round
from tests.referee.reviews.reviewed import (
    finish,
    game_on_time,
    own_page,
    own_route,
    public_page,
    public_route,
    reviewed,
    with_unnoted_folds,
)
from tests.tournaments.club import hold
from tournaments.domain.events.settings import set_rules, update_event
from tournaments.domain.results.results import remove_result
from tournaments.permissions import Actor


@pytest.fixture
def client(client):
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
    return client


def whole_game(table):
    return engine.simulate(table.rules, 1)


def test_a_team_goes_from_its_page_to_its_review_and_replay_also_in_a_later_round(event, tables, client):
    update_event(event, BY, public_replays=False)
    table = tables[0]
    home = f"/t/{table.sides[1].entries[0].code}/"
    assert "Luck or skill?" not in client.get(home).text
    for other in tables[1:]:
        enter(other, 8, 1)
    log = reviewed(table, whole_game(table))
    start_round(event)
    assert own_page(table, 1) in client.get(home).text
    assert client.get(f"/api/v1/teams/{home[3:]}games/").json() == [{"round": 1, "table": 1}]

    page = client.get(own_page(table, 1)).text
    story = Story(log, log.review.figures, top=1)
    assert "The chance to win of Team 2" in page
    assert "is an estimate" in page
    assert len(story.turning_points) == 3
    assert [player.seat for player in story.players] == ["B", "D", "A", "C"]
    costliest = [player.costliest for player in story.players if player.costliest]
    assert costliest
    for told in costliest:
        before = story.timeline.steps[told.choice.move - 1].before.position
        better = engine.parse_line(story.rules, told.choice.other)
        assert escape(describe_play(story.rules, before, better, story.seating)) in page
        assert (told.other_scene.pawns, told.other_scene.card) == (before.pawns, better.card)
        assert told.other_scene != told.played_scene
        for scene in (told.played_scene, told.other_scene):
            assert draw_board(story.rules, scene, story.seating, told.choice.seat) in page
    for point in story.turning_points:
        step = story.timeline.steps[point.move - 1]
        assert (point.scene.turn, point.scene.pawns) == (step.line.seat, step.before.position.pawns)
    assert not re.search(r"\b[A-D]H?\d+\b", strip_tags(re.sub(r"<svg.*?</svg>", "", page, flags=re.DOTALL)))
    assert own_page(table, 1, "replay") in page
    assert client.get(own_page(table, 1, "replay")).context["viewer"] == "B"
    assert client.get(own_route(table, 1, "replay")).json()["moments"]
    assert {client.get(each(table)).status_code for each in (public_page, public_route)} == {404}


def test_the_shares_add_up_and_the_summary_names_the_largest(tables):
    log = reviewed(tables[0], whole_game(tables[0]))
    for top in (0, 1):
        story = Story(log, log.review.figures, top)
        assert story.ends[0] + sum(share.percent for share in story.shares) == story.ends[1]
        assert story.shares[0].percent == pytest.approx(100 * story.figures.luck[top], abs=2)
    for causes, words in {
        (0.45, 0.05, 0): "mostly thanks to the cards",
        (0.05, 0.45, 0): "mostly by playing better",
        (0.25, 0.25, 0): "both better cards and better play",
        (-0.2, 0.7, 0): "in spite of the cards",
        (0.7, -0.2, 0): "the opponents played better",
        (0.1, 0.1, 0.3): "faults, penalties or corrections",
    }.items():
        story.figures.luck, story.figures.skill, story.figures.incidents = ((each, each) for each in causes)
        assert words in story.summary
        assert story.summary.startswith(tables[0].sides[story.winner].name)


def test_a_game_that_ended_on_time_is_told_from_its_winners_side(tables, client):
    log = reviewed(tables[0], next(engine.read("position B: BH4\ntime\n", tables[0].rules)))
    figures = log.review.figures
    figures.luck, figures.skill, figures.incidents = (-0.3, 0.3), (0, 0), (0, 0)
    for chance, words, shown in (
        (0.999, "Team 2 won mostly thanks to the cards.", 99),
        (0.4, "Team 2 won because time was up. Had the game gone on, their chance was 40%.", 40),
    ):
        figures.chances = ((1 - chance, chance),) * 2
        story = Story(log, figures)
        assert (story.name, story.summary, story.ends[1]) == ("Team 2", words, shown)
    assert "When time was up" in client.get(own_page(tables[0])).text


def test_the_summary_never_names_another_winner_than_the_result(tables, client):
    game = whole_game(tables[0])
    reviewed(tables[0], game)
    assert client.get(public_route(tables[0])).json()["summary"]
    enter(tables[0], *((3, 8) if "A" in engine.replay(game).winner else (8, 3)), reason="Misread", replaces=1)
    assert client.get(public_route(tables[0])).json()["summary"] == ""


def test_a_move_is_not_called_costly_beside_one_with_the_same_percentage(tables):
    log = reviewed(tables[0], whole_game(tables[0]))
    choice = next(each.costliest for each in log.review.figures.players.values() if each.costliest)
    for played, other, is_shown in ((0.596, 0.604, False), (0.986, 0.999, False), (0.596, 0.62, True)):
        choice.played_chance, choice.other_chance = played, other
        [player] = (each for each in Story(log, log.review.figures).players if each.seat == choice.seat)
        assert bool(player.costliest) == is_shown


def test_the_api_gives_what_the_library_does(tables, client):
    game = game_on_time(tables[0])
    finish(tables[0], game)
    waiting = {"round": 1, "table": 1, "sides": [[1], [2]], "state": "waiting", "summary": "", "review": None}
    assert client.get(public_route(tables[0])).json() == waiting
    catch_up_reviews()
    answer = client.get(public_route(tables[0])).json()
    assert (answer["state"], answer["review"]) == ("ready", json.loads(json.dumps(review.review(game).as_json())))
    assert client.get(own_route(tables[0])).json() == answer


@pytest.mark.parametrize("moment", ["no result", "result removed", "result for a game that goes on"])
def test_only_staff_get_anything_while_a_game_is_being_played(event, tables, client, signed_in, moment):
    table = tables[0]
    logs.upload_log(table, BY, engine.write(replace(game := game_on_time(table), lines=game.lines[:-1], result=None)))
    give_link(table, BY)
    if moment != "no result":
        enter(table, 8, 3)
    catch_up_reviews()
    if moment == "result removed":
        remove_result(table, BY, reason="Wrong table", replaces=1)
    for kind in ("review", "replay"):
        assert "once it has ended" in client.get(own_page(table, 0, kind), follow=True).text
        assert client.get(own_route(table, 0, kind)).json()["code"] == "in-play"
    assert {client.get(each(table)).status_code for each in (public_page, public_route)} == {404}
    assert client.get(f"/api/v1/events/{event.slug}/game-of-the-day/").status_code == 404
    assert signed_in.get(f"/manage/{event.slug}/rounds/1/tables/1/review/").status_code == 200


def test_a_team_cannot_open_another_tables_game(tables, client):
    reviewed(tables[1])
    assert client.get(own_page(tables[0]).replace("/1/1/", "/1/2/")).status_code == 404
    assert client.get(own_route(tables[0]).replace("tables/1", "tables/2")).status_code == 404


def test_a_held_result_keeps_its_review_from_the_public_but_not_from_its_teams(event, tables, client, api):
    early, late = tables[:2]
    reviewed(early)
    hold(event)
    reviewed(late)
    Review.objects.filter(log__table=late).update(excitement=1e9)
    assert [client.get(each(early)).status_code for each in (public_page, public_route)] == [200, 200]
    assert [client.get(each(late)).status_code for each in (public_page, public_route)] == [404, 404]
    assert [client.get(each(late)).status_code for each in (own_page, own_route)] == [200, 200]
    best = f"/api/v1/events/{event.slug}/game-of-the-day/"
    assert (client.get(best).json()["table"], api.get(best).json()["table"]) == (1, 2)
    assert public_page(early) in client.get(f"/e/{event.slug}/").text
    assert (
        public_page(late)
        not in client.get(f"/e/{event.slug}/teams/3/").text + client.get(f"/e/{event.slug}/games/").text
    )

    tag = client.get(public_page(early))["ETag"]
    assert client.get(public_page(early), headers={"If-None-Match": tag}).status_code == 304
    enter(early, 8, 5, reason="Misread", replaces=1)
    assert client.get(public_page(early), headers={"If-None-Match": tag}).status_code == 404


def test_a_cached_page_that_waits_gives_way_to_the_review(tables, client):
    reviewed(tables[0])
    finish(tables[1])
    waiting = client.get(public_page(tables[1]))
    assert "has not looked at this game yet" in waiting.text
    catch_up_reviews()
    assert (
        "Who was going to win?" in client.get(public_page(tables[1]), headers={"If-None-Match": waiting["ETag"]}).text
    )


@pytest.mark.parametrize("gone", ["result", "log"])
def test_a_page_that_waits_is_loaded_again_when_its_game_is_gone(event, tables, client, signed_in, gone):
    table = tables[0]
    finish(table)
    polls = [(client, own_page(table)), (client, public_page(table))]
    if gone == "result":
        remove_result(table, BY, reason="Wrong table", replaces=1)
    else:
        set_aside(table, Actor(BY, "referee"), "Misplaced", expected=None)
        polls.append((signed_in, f"/manage/{event.slug}/rounds/1/tables/1/review/"))
    for reader, page in polls:
        assert reader.get(page, headers={"HX-Request": "true"})["HX-Refresh"] == "true"
        assert reader.get(page).status_code in (302, 404)


def test_the_game_of_the_day_is_the_most_exciting_whose_log_bears_out_its_result(event, tables, client, signed_in):
    for seed, table in enumerate(tables[:3]):
        reviewed(table, game_on_time(table, seed))
    first, second, _third = (each.log.table for each in Review.objects.order_by("-excitement", "pk"))
    assert public_page(first) in client.get(f"/e/{event.slug}/").text
    enter(first, 8, 7, reason="Misread", replaces=1)
    assert public_page(second) in client.get(f"/e/{event.slug}/").text
    assert f"tables/{second.number}/review/" in signed_in.get(f"/manage/{event.slug}/logs/").text
    assert "ends differently from the result" in client.get(public_page(first)).text
    update_event(event, BY, public_replays=False)
    overview = client.get(f"/e/{event.slug}/").text
    assert "Game of the day" in overview
    assert "/review/" not in overview


def test_a_teams_public_page_links_to_its_games_if_the_public_may_replay_them(event, tables, client):
    finish(tables[0])
    page = f"/e/{event.slug}/teams/1/"
    assert public_page(tables[0]) in client.get(page).text
    update_event(event, BY, public_replays=False)
    assert "/games/" not in client.get(page).text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (lambda game: engine.write(with_unnoted_folds(game)), "cards that were not noted"),
        (lambda game: engine.write(replace(game, lines=game.lines[:30], result=None)), "stops at move 30"),
        (lambda _game: "A K start\nB fold\nC fold\nD fold\nA 9 A0-A10\n", "Who was going to win?"),
        (lambda _game: "A K start\nB 9 B5-B14\nposition A: A0; B: B14\nC K start\n", "The line breaks off"),
        (lambda _game: "A K start\nB 9 B5-B14\ntime\n", "After move 1"),
        (lambda _game: '[A "Anna"]\n', "Too little of this game"),
    ],
)
def test_the_page_says_what_limits_it(tables, client, text, words):
    logs.upload_log(tables[0], BY, text(game_on_time(tables[0])))
    enter(tables[0], 8, 3)
    catch_up_reviews()
    assert words in client.get(own_page(tables[0])).text


@pytest.mark.parametrize(
    ("options", "words"), [({"win": "first"}, "can only estimate"), ({"ten": "back"}, "rougher than usual")]
)
def test_the_page_says_when_figures_are_absent_or_approximate(organiser, client, options, words):
    event = make_event(organiser, 2)
    set_rules(event, BY, engine.make_rules(event.rules_preset, options=options))
    table = start_round(event).tables.get()
    reviewed(table)
    assert words in client.get(own_page(table)).text


@pytest.mark.parametrize("winner_keeps_it", [True, False])
def test_the_page_says_when_a_result_in_points_has_another_winner(organiser, client, winner_keeps_it):
    table = start_round(make_event(organiser, 2, "village-points")).tables.get()
    game = whole_game(table)
    logs.upload_log(table, BY, engine.write(game))
    first_wins = ("A" in engine.replay(game).winner) == winner_keeps_it
    enter(table, *((8, 3) if first_wins else (3, 8)))
    catch_up_reviews()
    assert ("ends differently" in client.get(own_page(table)).text) != winner_keeps_it
