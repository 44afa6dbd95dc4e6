import datetime
import re

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from games.engine import make_rules
from tests.helpers import BY, draft_round, enter, make_event, play_round, points, start_round
from tests.tournaments.pages import as_shown, url
from tournaments.domain.entries.entries import update_entry
from tournaments.models import Event


def test_public_pages_open_with_the_first_published_round(client, signed_in, event):
    draft_round(event)
    assert client.get(url("event", event)).status_code == 404
    assert signed_in.get(url("event", event)).status_code == 200
    start_round(event)
    assert client.get(url("event", event)).status_code == 200


@pytest.mark.parametrize("name", ["event", "standings"])
def test_public_pages_follow_the_language_and_answer_304_until_something_changes(client, event, name):
    table = start_round(event).tables.first()
    dutch = client.get(url(name, event), headers={"Accept-Language": "nl"})
    assert ">Stand<" in dutch.text
    again = {"Accept-Language": "nl", "If-None-Match": dutch["ETag"]}
    assert client.get(url(name, event), headers=again).status_code == 304
    assert ">Standings<" in client.get(url(name, event), headers=again | {"Accept-Language": "en"}).text
    enter(table, 8, 2)
    assert client.get(url(name, event), headers=again).status_code == 200


def test_a_draft_and_contact_details_are_on_no_public_page(client, event):
    update_entry(event.entries.get(number=1), BY, email="secret@example.org", phone="0612345678")
    play_round(event)
    draft_round(event)
    assert client.get(url("public-round", event, 2)).status_code == 404
    for page in (
        url("event", event),
        url("public-tables", event),
        url("public-entry", event, 1),
        url("standings", event),
    ):
        assert not re.search("secret@|0612345678|[Rr]ound 2", client.get(page).text)


def test_names_stay_text_in_pages(client, signed_in, event):
    update_entry(event.entries.get(number=1), BY, name="<b>Bold</b>")
    play_round(event)
    for page in ("standings", "public-tables", "public-entries", "entries", "audit", "desk"):
        text = signed_in.get(url(page, event)).text
        assert "&lt;b&gt;Bold" in text
        assert "<b>" not in text


@pytest.mark.parametrize(
    "name", ["standings", "public-tables", "public-entries", "entries", "desk", "audit", "control"]
)
def test_a_list_costs_as_many_queries_for_a_large_field(signed_in, organiser, name):
    counts = []
    for entries in (5, 31):
        event = make_event(organiser, entries)
        play_round(event)
        cache.clear()
        with CaptureQueriesContext(connection) as queries:
            assert signed_in.get(url(name, event)).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_the_audit_trail_shows_the_events_own_time_when_the_clocks_change(signed_in, event):
    event.audit.update(at=datetime.datetime(2027, 10, 31, 1, 30, tzinfo=datetime.UTC))
    assert 'T02:30:00+01:00">31 Oct 02:30:00' in signed_in.get(url("audit", event)).text
    event.audit.update(at=datetime.datetime(2027, 10, 31, 0, 30, tzinfo=datetime.UTC))
    assert 'T02:30:00+02:00">31 Oct 02:30:00' in signed_in.get(url("audit", event)).text


def test_the_new_event_form_asks_the_three_club_questions(signed_in):
    page = reverse("new-event") + "?preset=nk"
    form = signed_in.get(page).context["form"]
    assert {field.name for field in form.questions} == {"back_from_home", "swap_from_start", "dealer"}
    signed_in.post(page, as_shown(form) | {"name": "NK", "date": "2027-03-13", "back_from_home": "yes", "rounds": 4})
    event = Event.objects.get()
    assert event.rules == make_rules("keezen-club", options={"back_from_home": "yes"})
    assert (event.stages.get().rounds, event.round_minutes) == (4, 50)


def test_scoring_bye_and_tie_breaks_are_adapted_on_a_page(signed_in, organiser):
    event = make_event(organiser, entries=3)
    start_round(event, [[[1], [2]]])
    page = url("edit-scoring", event)
    changes = {"bye": "fixed", "bye_points": "7.5", "tie_break_1": "pawns-home", "tie_break_2": ""}
    signed_in.post(page, as_shown(signed_in.get(page).context["form"]) | changes)
    assert points(event)[3] == 7.5
    assert event.tie_breaks == ["pawns-home", "opponents-points"]


def test_a_final_and_details_are_added_on_pages(signed_in, event):
    page = url("edit-stages", event)
    final = {"stage2-format": "knock-out", "stage2-qualifiers": 4}
    signed_in.post(page, as_shown(*signed_in.get(page).context["forms"]) | final)
    assert list(event.stages.values_list("format", "rounds")) == [("swiss", 5), ("knock-out", None)]
    page = url("edit-details", event)
    signed_in.post(page, as_shown(signed_in.get(page).context["form"]) | {"prize_scores": "77, 100"})
    assert Event.objects.get().prize_scores == [77, 100]


def test_the_rule_sheet_follows_the_variations_picked(client, signed_in, event):
    page = url("edit-rules", event) + "?preset=tock&seats=4"
    before = signed_in.get(url("rule-sheet", event)).text
    signed_in.post(page, as_shown(signed_in.get(page).context["form"]) | {"ten": "back"})
    assert Event.objects.get().rules == make_rules("tock", options={"ten": "back"})
    start_round(event)
    assert "Tock" not in before
    assert "Tock" in client.get(url("rule-sheet", event)).text


def test_in_development_a_public_page_is_built_every_time(client, event, settings):
    settings.DEBUG = True
    start_round(event)
    answers = [client.get(url("event", event)) for _ in range(2)]
    assert [(bool(answer.templates), answer.has_header("ETag")) for answer in answers] == [(True, False)] * 2
