"""When a review is owed, and what making it touches."""

import json

import pytest
from django.db import connection

from games import engine, review
from referee.domain.logs import logs
from referee.domain.logs.setting_aside import set_aside
from referee.domain.reviews.reviewing import make_review, owed_reviews
from referee.domain.reviews.story import review_of
from referee.models import Review, TableLog
from referee.tasks import REVIEWED_AT_ONCE, catch_up_reviews, review_game
from tests.helpers import BY, enter, start_round
from tests.referee.reviews.reviewed import finish, game_on_time, reviewed
from tests.tournaments.transfer.files import file_of, upload
from tournaments.domain.events.settings import set_rules
from tournaments.domain.players.erasing import erase_player
from tournaments.permissions import Actor


def test_a_review_is_owed_once_the_result_counts_and_holds_what_the_library_gives(tables):
    game = game_on_time(tables[0])
    logs.upload_log(tables[0], BY, engine.write(game))
    catch_up_reviews()
    assert not Review.objects.exists()
    enter(tables[0], 8, 3)
    assert owed_reviews().count() == 1
    catch_up_reviews()
    assert not owed_reviews()
    assert Review.objects.get().stored_figures == json.loads(json.dumps(review.review(game).as_json()))


def test_a_changed_log_is_reviewed_again_and_the_old_review_is_not_shown_meanwhile(tables):
    reviewed(tables[0])
    shorter = game_on_time(tables[0], lines=20)
    logs.upload_log(tables[0], BY, engine.write(shorter))
    assert review_of(logs.find_log(tables[0])) == ("waiting", None)
    catch_up_reviews()
    assert len(review_of(logs.find_log(tables[0]))[1].chances) == len(shorter.lines)


def other_rules(event):
    set_rules(event, BY, engine.make_rules(event.rules_preset, options={"win": "first"}), "Misread")


def test_other_rules_have_the_games_reviewed_again(event, tables):
    reviewed(tables[0])
    other_rules(event)
    catch_up_reviews()
    assert Review.objects.get().figures.accuracy == "absent"


@pytest.mark.parametrize("change", ["log", "rules", "set aside"])
def test_a_review_is_dropped_if_its_game_changed_while_it_was_made(event, tables, change):
    finish(tables[0])
    read_by_the_task = owed_reviews().select_related("event").get()
    if change == "log":
        logs.undo_line(tables[0], BY, expected=None)
    elif change == "rules":
        other_rules(event)
    else:
        set_aside(tables[0], Actor(BY, "referee"), "Misplaced", expected=None)
    make_review(read_by_the_task)
    assert not Review.objects.exists()
    assert owed_reviews().exists() == (change != "set aside")


def test_a_few_are_reviewed_at_a_time_and_the_newest_first(event, tables):
    for table in tables:
        finish(table, game_on_time(table, lines=5))
    newest = start_round(event).tables.first()
    finish(newest, game_on_time(newest, lines=5))
    catch_up_reviews()
    assert (Review.objects.count(), owed_reviews().get().table) == (REVIEWED_AT_ONCE, tables[0])
    assert review_game.priority > review_game.app.conf.task_default_priority


def test_looking_for_owed_reviews_reads_only_the_logs_that_owe_one(tables, django_assert_num_queries):
    reviewed(tables[0])
    with django_assert_num_queries(1):
        catch_up_reviews()
    if connection.vendor == "sqlite":
        assert "logs_that_owe_a_review" in owed_reviews().values_list("pk").explain()


def test_only_a_new_game_of_the_day_refreshes_the_public_pages(event, tables):
    editions = []
    for table in tables[:2]:
        finish(table)  # the same game twice
        event.refresh_from_db()
        before = event.edition
        catch_up_reviews()
        event.refresh_from_db()
        editions.append(event.edition - before)
    assert editions == [1, 0]


def test_a_game_on_which_the_evaluator_fails_does_not_keep_the_others_waiting(tables, monkeypatch, caplog):
    monkeypatch.setattr(review, "review", lambda _game: 1 / 0)
    assert review_of(reviewed(tables[0])) == ("failed", None)
    assert not owed_reviews()
    assert "ZeroDivisionError" in caplog.text


def test_an_uploaded_event_gets_its_reviews_made_again(organiser, event, tables):
    figures = reviewed(tables[0]).review.figures
    upload(organiser, file_of(event), replace=True)
    assert (Review.objects.count(), owed_reviews().count()) == (0, 1)
    catch_up_reviews()
    assert TableLog.objects.get().review.figures == figures


def test_erasing_somebody_who_is_named_like_a_move_leaves_the_review_alone(tables):
    player = tables[0].sides[0].entries[0].players[0]
    player.name = "Trained"
    player.save()
    figures = reviewed(tables[0]).review.figures
    erase_player(player, BY)
    assert Review.objects.get().figures == figures
