"""The settings, tasks and template tags that the first release's manual gave to programmers."""

import subprocess
import sys

import pytest
from django.template import Context, Template

from games import engine
from keezen_site.celery import app
from referee.domain.logs.logs import upload_log
from tests.helpers import BY, enter, make_event, start_round
from tests.services import ROOT
from tournaments.domain.events.settings import set_rules
from tournaments.domain.players.erasing import erase_player
from tournaments.models import Championship, Player

calls = []
NOTE = f"{__name__}.note"
OWN_SETTINGS = """
import threading
from keezen_site.settings import *

TASKS_THAT_CATCH_UP += ["own.catch_up"]
caught_up = threading.Event()

def catch_up():
    caught_up.set()
"""


def note(*arguments):
    calls.append(tuple(map(str, arguments)))


@pytest.fixture(autouse=True)
def no_calls_yet():
    calls.clear()


def test_a_copy_of_the_first_releases_list_with_a_hook_added_still_erases(event, settings):
    settings.ERASE_HOOKS = [
        "tournaments.domain.contact_details.erase_from_sign_ups",
        "referee.domain.log_erasure.erase_name",
        "referee.domain.case_erasure.erase_from_cases",
        NOTE,
    ]
    erase_player(Player.objects.get(name="Player 1a"), BY)
    assert (calls, Player.objects.filter(erased=True).count()) == ([("Player 1a",)], 1)


def test_a_hook_is_called_before_each_draw(event, settings):
    settings.BEFORE_DRAW = ["keezen_site.snapshots.before_draw", NOTE]
    start_round(event)
    assert calls == [()]


def test_a_task_follows_stored_standings(event, settings):
    table = start_round(event).tables.first()
    settings.TASKS_AFTER_STANDINGS = [NOTE]
    enter(table, 8, 2)
    assert calls == [(str(event.pk),)]


def test_a_task_follows_the_result_and_the_rules_of_a_table_with_a_log(event, settings):
    logged, other = start_round(event).tables.all()[:2]
    settings.TASKS_AFTER_RESULT = ["referee.tasks.verify_table", NOTE]
    upload_log(logged, BY, "A fold")
    enter(other, 8, 2)
    assert calls == []
    enter(logged, 8, 2)
    set_rules(event, BY, engine.make_rules("keezen"), "The wrong rules were chosen")
    assert calls == [(str(logged.pk),)] * 2


def test_a_server_runs_the_named_tasks_that_catch_up(tmp_path, monkeypatch):
    (tmp_path / "own.py").write_text(OWN_SETTINGS, encoding="utf-8")
    monkeypatch.setenv("KEEZEN_DATA", str(tmp_path))
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "own")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.delenv("DATABASE_URL", raising=False)
    script = "import os, own, keezen_site.wsgi; os._exit(0 if own.caught_up.wait(60) else 1)"
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True).returncode == 0


def test_the_championship_tasks_go_by_their_first_names(organiser):
    from tournaments.season_tasks import catch_up_championships, count_championship

    assert app.tasks["tournaments.season_tasks.catch_up_championships"] == catch_up_championships
    assert app.tasks["tournaments.season_tasks.count_championship"] == count_championship
    season = Championship.objects.create(organisation=organiser.organisation, slug="season", name="Season")
    count_championship(season.pk)
    assert Championship.objects.get().counted_state


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("{% load charts %}{% bracket event last %}", 'class="bracket'),
        ("{% load charts %}{% cross_tables event stage %}", "Team 3"),
        ("{% load charts %}{% place_chart entry %}", "Round 1: place 1 of 4."),
        ("{% load clock %}{% round_clock round table %}", "50:00"),
        ("{% load clock %}{% round_clock round %}", "50:00"),
        ('{% include "tournaments/seasons/stylesheet.html" %}', "standings.css"),
    ],
)
def test_the_template_tags_draw_their_picture(organiser, source, shown):
    stages = [{"format": "round-robin"}, {"format": "knock-out", "qualifiers": 2}]
    event = make_event(organiser, 4, adapt={"stages": stages})
    round_ = start_round(event, [[[1], [2]], [[3], [4]]])
    table = round_.tables.first()
    enter(table, 8, 2)
    event.refresh_from_db()
    stage, last = event.stages.all()
    context = {"event": event, "stage": stage, "last": last, "round": round_, "table": table}
    assert shown in Template(source).render(Context(context | {"entry": event.entries.first()}))
