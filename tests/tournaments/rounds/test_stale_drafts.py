"""A draft's page while others go on working."""

from tests.helpers import BY, FOUR_TABLES, draft_round, start_round
from tests.tournaments.pages import url
from tournaments.domain.entries.attendance import set_withdrawn
from tournaments.domain.entries.entries import NewEntry, add_entry, delete_entry
from tournaments.domain.hall.check_in import set_checked_in
from tournaments.domain.rounds.draws import swap_entries


def opened(client, event):
    return {"shown": client.get(url("round", event, 1)).context["shown"]}


def seated(event):
    return set(event.rounds.get().placements.values_list("entry__number", flat=True))


def check_in_six(event):
    for entry in event.entries.all()[:6]:
        set_checked_in(entry, BY)


def test_publishing_a_draft_that_a_cancellation_threw_away_says_so(signed_in, event):
    draft_round(event)
    seen = opened(signed_in, event)
    delete_entry(event.entries.get(number=3), BY)
    answer = signed_in.post(url("publish", event, 1), seen, follow=True)
    assert "thrown away, because number 3 cancelled or was deleted" in answer.text
    assert signed_in.get(url("round", event, 2)).status_code == 404


def test_a_stale_draft_names_who_has_no_seat_and_who_is_gone(signed_in, api, event):
    draft_round(event)
    add_entry(event, BY, NewEntry(["Els Bos", "Teun Kok"], name="De Laatkomers"))
    assert "No seat in this draft: 9 De Laatkomers." in api.post("/api/v1/events/test-cup/rounds/1/publish/").text
    set_withdrawn(event.entries.get(number=2), BY)
    page = signed_in.get(url("round", event, 1)).text
    assert "No seat in this draft: 9 De Laatkomers." in page
    assert "Seated, but not playing this round: 2 Team 2." in page


def test_publishing_anyway_covers_only_what_the_page_named(signed_in, event):
    draft_round(event)
    add_entry(event, BY, NewEntry(["Els Bos", "Teun Kok"]))
    seen = opened(signed_in, event)
    add_entry(event, BY, NewEntry(["Gea Postma", "Arie Postma"]))
    signed_in.post(url("publish", event, 1), seen | {"anyway": ""})
    assert not event.rounds.get().is_published
    signed_in.post(url("publish", event, 1), opened(signed_in, event) | {"anyway": ""})
    assert event.rounds.get().is_published


def test_a_draft_that_somebody_else_changed_is_neither_published_nor_thrown_away(signed_in, event):
    draft = draft_round(event, FOUR_TABLES)
    seen = opened(signed_in, event)
    swap_entries(draft, BY, 1, 3)
    for name in ("publish", "discard-draft"):
        assert "has changed since you opened it" in signed_in.post(url(name, event, 1), seen, follow=True).text
    assert not event.rounds.get().is_published


def test_once_anybody_is_checked_in_the_first_draw_asks(signed_in, event):
    check_in_six(event)
    assert "Not checked in: 7 Team 7, 8 Team 8." in signed_in.post(url("draw", event, 1)).text
    assert not event.rounds.exists()
    signed_in.post(url("draw", event, 1), {"without_absentees": ""})
    assert seated(event) == {1, 2, 3, 4, 5, 6}


def test_an_answer_that_comes_after_the_round_was_published_changes_nothing(signed_in, event):
    check_in_six(event)
    start_round(event)
    page = signed_in.post(url("draw", event, 1), {"without_absentees": ""}, follow=True).text
    event.refresh_from_db()
    assert not event.check_in
    assert "Round 1 is published." in page


def test_drawing_everybody_names_those_who_are_not_in(signed_in, event):
    check_in_six(event)
    page = signed_in.post(url("draw", event, 1), {"everybody": ""}, follow=True).text
    assert len(seated(event)) == 8
    assert "Seated, but not checked in: 7 Team 7, 8 Team 8." in page
    assert "Every table is as it should be" not in page


def test_the_api_draws_everybody_without_asking(api, event):
    check_in_six(event)
    assert api.post("/api/v1/events/test-cup/rounds/", {"number": 1}).status_code == 201
    assert len(seated(event)) == 8


def test_two_change_places_once_from_one_page(signed_in, event):
    draft = draft_round(event, FOUR_TABLES)
    sent = opened(signed_in, event) | {"first": 1, "second": 3}
    for _tap in range(2):
        signed_in.post(url("swap", event, 1), sent)
    assert [side.key for side in draft.tables.with_details().first().sides] == [3, 2]
