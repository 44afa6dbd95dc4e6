import pytest
from django.urls import reverse

from referee.domain.logs import logs
from referee.domain.logs.watching import feature_table
from tests.helpers import BY, enter
from tests.referee.cases.tables import dispute, rule
from tests.referee.logs.games import MISCOUNT, OPENING, addresses, upload, whole_game
from tournaments.domain.events.settings import update_event


@pytest.fixture
def seen(client, table):
    """All that somebody without a token gets about the table."""
    _staff, api, page = addresses(table)
    return lambda: [client.get(page).text, client.get(api + "live/").text, client.get(api + "replay/").text]


@pytest.mark.parametrize(
    ("featured", "allowed", "finished", "shown"),
    [
        (False, False, False, None),
        (False, False, True, None),
        (False, True, False, None),
        (False, True, True, "replay"),
        (True, False, False, "board"),
        (True, True, False, "board"),
        (True, False, True, "board"),
        (True, True, True, "replay"),
    ],
)
def test_the_public_sees_only_what_the_organiser_shows(client, event, table, featured, allowed, finished, shown):
    upload(table, MISCOUNT + "time")
    feature_table(table, BY, featured)
    update_event(event, BY, public_replays=allowed)
    if finished:
        enter(table, 8, 3)
    _staff, api, page = addresses(table)
    answer = client.get(page)
    assert answer.status_code == client.get(api + "live/").status_code == (200 if shown else 404)
    assert ("A0-A10" in answer.text) == (shown == "replay")
    assert "typed from the sheet" not in answer.text
    assert client.get(api + "replay/").status_code == (200 if shown == "replay" else 404)
    assert (page in client.get(f"/e/{event.slug}/games/").text) == bool(shown)
    assert len(client.get(f"/api/v1/events/{event.slug}/games/").json()) == bool(shown)


def test_a_running_game_looks_the_same_whatever_was_folded_played_earlier_or_found(event, table, seen):
    feature_table(table, BY, True)
    update_event(event, BY, public_replays=True)
    upload(table, "A K start\nB fold 2 3 5 9 Q\nC fold\nD fold 2 3 6 8 9")
    honest = seen()
    upload(table, "A A start\nB fold A K  # cheats\nC fold 7 7\nD fold K K")
    assert seen() == honest
    assert "throws in the hand" in honest[0]


def test_the_live_page_answers_304_until_a_line_is_recorded(client, table):
    feature_table(table, BY, True)
    page = addresses(table)[2]
    assert "No move has been recorded yet" in client.get(page).text
    logs.start_log(table, BY, dealer="D")
    tag = client.get(page)["ETag"]
    assert client.get(page, HTTP_IF_NONE_MATCH=tag).status_code == 304
    logs.append_lines(table, BY, ["A K start"], expected=1)
    assert "Player 1a (A) plays the K and starts a pawn." in client.get(page, HTTP_IF_NONE_MATCH=tag).text


def test_staff_feature_a_table_and_allow_replays_from_the_pages(signed_in, event, table):
    signed_in.post(addresses(table)[0] + "feature/", {"featured": "yes"})
    signed_in.post(f"/manage/{event.slug}/logs/public/", {"allowed": "yes"})
    table.refresh_from_db()
    event.refresh_from_db()
    assert (table.featured, event.public_replays) == (True, True)
    assert signed_in.get(f"/manage/{event.slug}/logs/?table=1").url == addresses(table)[0] + "log/"
    assert "no such table" in signed_in.get(f"/manage/{event.slug}/logs/?table=9").text


def test_a_page_that_follows_a_table_is_told_when_it_is_no_longer_shown(client, table):
    upload(table, OPENING)
    public = addresses(table)[2]
    for featured, polls in ((True, True), (False, False)):
        feature_table(table, BY, featured)
        answer = client.get(f"{public}?live=1", headers={"HX-Request": "true"})
        assert (answer.status_code, 'id="live"' in answer.text, "every 2s" in answer.text) == (200, True, polls)
    assert "This game is not being shown" in answer.text
    assert client.get(public).status_code == 404


def test_a_page_that_follows_a_table_keeps_its_board_when_the_result_counts(client, event, table):
    update_event(event, BY, public_replays=True)
    upload(table, OPENING)
    enter(table, 8, 2)
    text = client.get(f"{addresses(table)[2]}?live=1").text
    assert ('id="live"' in text, "Replay the game" in text) == (True, True)


def test_the_public_reads_a_plain_note_on_the_game_and_nothing_under_a_teams_name(client, event, table):
    update_event(event, BY, public_replays=True)
    text, pawns = whole_game()
    upload(table, text)
    enter(table, *reversed(pawns))
    games = [reverse("public-entry", args=[event.slug, 1]), reverse("public-round", args=[event.slug, 1])]

    def notes(page):
        words = ("Under review", "Recorded move by move", "Log and result differ", "Verified")
        return [each for each in words if each in client.get(page).text]

    assert [notes(page) for page in (*games, addresses(table)[2])] == [["Under review"]] * 3
    assert notes(f"/e/{event.slug}/standings/") == notes(f"/e/{event.slug}/") == []
    rule(dispute(table), "stand")
    assert [notes(page) for page in games] == [["Recorded move by move"]] * 2
