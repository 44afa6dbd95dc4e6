import datetime
import re

import pytest
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from games.engine import make_rules
from tests.helpers import BY, draft_round, enter, make_event, play_round, points, start_round
from tournaments.domain.entries.entries import update_entry
from tournaments.domain.events.settings import update_event
from tournaments.domain.rounds.publishing import take_back_round
from tournaments.models import Event, Player

FOUR_TABLES = [[[1], [2]], [[3], [4]], [[5], [6]], [[7], [8]]]


def url(name, event, *arguments):
    return reverse(name, args=[event.slug, *arguments])


def as_shown(*forms):
    """What a browser would send for these forms if nothing were touched."""
    values = {field.html_name: field.value() for form in forms for field in form}
    return {name: value for name, value in values.items() if value is not None and value is not False}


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


def test_held_standings_show_no_place_to_the_public(client, signed_in, event):
    play_round(event)
    update_event(event, BY, standings_held=True)
    assert "Team 1" not in client.get(url("standings", event)).text
    assert "In the lead" not in client.get(url("event", event)).text
    assert "Place " not in client.get(url("public-entry", event, 1)).text
    assert client.get(url("standings-export", event, "csv")).status_code == 404
    assert "Team 1" in signed_in.get(url("staff-standings", event)).text


def test_standings_say_when_they_are_behind(client, event, monkeypatch):
    table = start_round(event).tables.first()
    monkeypatch.setattr("tournaments.domain.changes.dispatch", lambda *arguments: None)
    enter(table, 8, 2)
    assert "Behind" in client.get(url("standings", event)).text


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


def test_a_slip_of_an_earlier_draw_is_refused(signed_in, event):
    round_ = start_round(event)
    old = round_.tables.first().code
    assert signed_in.get(reverse("slip-code", args=[old])).status_code == 302
    take_back_round(round_, BY)
    start_round(event, replace_draft=True)
    assert signed_in.get(reverse("slip-code", args=[old])).status_code == 404
    scores = {"seat_0": "8", "seat_1": "2"}
    assert "earlier draw" in signed_in.post(url("desk", event), {"table": old, **scores}).text
    assert "drawn again" in signed_in.post(url("desk", event), {"table": "1", "previewed": old, **scores}).text
    assert set(points(event).values()) == {0}


def test_the_desk_asks_before_it_saves_an_outlier(signed_in, organiser):
    event = make_event(organiser, preset="village-points")
    start_round(event, FOUR_TABLES)
    typed = {"table": "1", "seat_0": "10400", "seat_1": "590"}
    warning = signed_in.post(url("desk", event), typed).context["entry"].warning
    assert "10400" in warning
    assert points(event)[1] == 0
    signed_in.post(url("desk", event), typed | {"sure": warning})
    assert points(event)[1] == 10400


def test_a_second_desk_sees_the_first_desks_result_before_it_can_correct_it(signed_in, event):
    table = start_round(event, FOUR_TABLES).tables.first()
    enter(table, 8, 6)
    answer = signed_in.post(url("desk", event), {"table": "1", "seat_0": "6", "seat_1": "8"})
    assert "Already entered by tester" in answer.text
    assert points(event)[1] == 26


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


def test_an_import_previews_reassigns_columns_and_suggests_known_players(signed_in, organiser):
    make_event(organiser, entries=1, name="Last year")
    event = make_event(organiser, entries=0)
    page = url("import", event)
    preview = signed_in.post(page, {"pasted": "Team\tSpeler 1\tSpeler 2\tClub\nOld hands\tPlayer 1a\tEls Bos\tDe Pion"})
    sent = {"sheet": preview.context["packed"], "previewed": preview.context["previewed"], "save": ""}
    sent |= as_shown(preview.context["form"], preview.context["known_form"]) | {"column_3": "ignore"}

    again = signed_in.post(page, sent)
    assert not event.entries.exists()
    signed_in.post(page, sent | {"previewed": again.context["previewed"]})

    entry = event.entries.get()
    assert (entry.name, entry.keep_apart) == ("Old hands", "")
    assert Player.objects.get(name="Player 1a").memberships.count() == 2


@pytest.mark.parametrize("language", ["en", "nl"])
def test_the_exported_list_of_entries_imports_again(signed_in, api, organiser, event, language):
    update_entry(event.entries.get(number=2), BY, email="a@example.org", fixed_table=4, keep_apart="Bos", paid=True)
    exported = signed_in.get(url("entries-export", event, "xlsx"), headers={"Accept-Language": language}).content
    copy = make_event(organiser, entries=0, name="Copy")
    api.post("/api/v1/events/copy/import/", {"file": SimpleUploadedFile("list.xlsx", exported)}, format="multipart")
    columns = ("number", "name", "email", "fixed_table", "keep_apart", "paid")
    assert list(copy.entries.values_list(*columns)) == list(event.entries.values_list(*columns))


def test_the_standings_page_waits_for_the_count_but_not_with_other_changes(event, client, monkeypatch):
    def tag():
        return client.get(f"/e/{event.slug}/standings/")["ETag"]

    first, second, *_ = start_round(event).tables.all()
    current = tag()
    monkeypatch.setattr("tournaments.tasks.update_standings", lambda event: None)
    enter(first, 8, 1)
    behind = tag()
    enter(second, 8, 2)
    assert current != behind == tag()
    update_event(event, BY, name="Renamed cup")
    assert "Renamed cup" in client.get(f"/e/{event.slug}/standings/").text
