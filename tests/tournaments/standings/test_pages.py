from tests.helpers import BY, enter, make_event, play_round, start_round
from tests.tournaments.pages import url
from tournaments.domain.events.lifecycle import finish_event
from tournaments.domain.events.settings import update_event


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
    monkeypatch.setattr("tournaments.receivers.dispatch", lambda *arguments: None)
    enter(table, 8, 2)
    assert "Behind" in client.get(url("standings", event)).text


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


def test_a_teams_page_says_in_words_that_more_wins_broke_the_tie(client, organiser):
    event = make_event(organiser, entries=4)
    won, lost = start_round(event, [[[1], [2]], [[3], [4]]]).tables.with_details()
    enter(won, 5, 2)
    enter(lost, 8, 5)
    ahead, behind = (client.get(url("public-entry", event, n), headers={"Accept-Language": "nl"}).text for n in (1, 4))
    assert "hieronder, maar heeft vaker gewonnen" in ahead
    assert "hierboven, maar die heeft vaker gewonnen" in behind


def test_a_link_from_a_chat_and_a_frame_show_the_winner_and_a_search_does_not(event, client):
    play_round(event)
    finish_event(event, BY)
    for address in ("standings/", "standings/?fbclid=abc", "standings/?q=", "embed/standings/"):
        assert "The winner" in client.get(f"/e/test-cup/{address}").text, address
    for query in ("q=1", "after=1"):
        assert "The winner" not in client.get(f"/e/test-cup/standings/?{query}").text, query
