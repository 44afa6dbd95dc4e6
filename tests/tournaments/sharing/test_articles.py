"""The article for the local paper: keeping what somebody made of the draft."""

import pytest

from tests.helpers import BY, FOUR_TABLES, enter, make_event, play_round, start_round
from tests.tournaments.club import Club, hold
from tests.tournaments.pages import as_shown, url
from tests.tournaments.transfer.files import file_of, upload
from tournaments import limits
from tournaments.domain.events.lifecycle import finish_event, reopen_event
from tournaments.domain.hall.announcements import announce
from tournaments.domain.players.erasing import erase_player
from tournaments.models import Event

ARTICLE = "/api/v1/events/dorpsavond/article/"
DUTCH = {"HTTP_ACCEPT_LANGUAGE": "nl"}


def correct(event):
    enter(event.rounds.get().tables.get(number=1), 8, 6, reason="Misread", replaces=1)


def test_an_edit_is_kept_and_its_writer_is_told_when_the_result_changed(evening, signed_in, api):
    page = url("share", evening)
    signed_in.post(page, as_shown(signed_in.get(page).context["form"]) | {"text": "Wat een\r\n<i>avond</i>!"})
    announce(evening, BY, "The bar is open")
    for language in ({}, DUTCH):
        saved = api.get(ARTICLE, **language).json()
        assert (saved["text"], saved["edited"], saved["outdated"]) == ("Wat een\n<i>avond</i>!", True, False)
    correct(evening)
    shown = signed_in.get(page)
    assert "The result has changed since" in shown.text
    assert "&lt;i&gt;avond" in shown.text
    assert "Dorpsavond won by Team 3" in shown.text
    signed_in.post(page, as_shown(shown.context["form"]))
    assert api.get(ARTICLE).json()["outdated"] is False
    signed_in.post(page, as_shown(signed_in.get(page).context["form"]) | {"discard": ""})
    assert api.get(ARTICLE).json()["text"].startswith("Dorpsavond won by Team 3")


def test_a_result_that_changes_while_she_types_is_told_too(evening, signed_in):
    page = url("share", evening)
    form = as_shown(signed_in.get(page).context["form"])
    correct(evening)
    assert "The result has changed since" in signed_in.post(page, form | {"text": "Mine"}, follow=True).text


def test_nobody_replaces_another_text_unseen_and_nothing_typed_is_lost(evening, signed_in, api):
    page = url("share", evening)
    form = as_shown(signed_in.get(page).context["form"]) | {"text": "Mine"}
    api.put(ARTICLE, {"text": "Theirs"}, format="json")
    refused = signed_in.post(page, form)
    assert "Somebody else has just changed the article" in refused.text
    assert (refused.context["form"]["text"].value(), api.get(ARTICLE).json()["text"]) == ("Mine", "Theirs")
    signed_in.post(page, as_shown(refused.context["form"]))
    assert api.get(ARTICLE).json()["text"] == "Mine"
    assert api.put(ARTICLE, {"text": "Late", "version": ""}, format="json").json()["code"] == "stale"
    reopen_event(evening, BY)
    assert "Typed at length" in signed_in.post(page, form | {"text": "Typed at length"}).text
    hold(evening)
    assert "Typed at length" in signed_in.post(page, form | {"text": "Typed at length"}).text
    assert api.get(ARTICLE).json()["code"] == "held"


@pytest.mark.parametrize("text", [" ", "x" * (limits.ARTICLE_LENGTH + 1)], ids=["empty", "long"])
def test_an_empty_or_endless_article_is_refused(evening, signed_in, api, text):
    assert "An article has from 1 to" in signed_in.post(url("share", evening), {"text": text}).text
    assert api.put(ARTICLE, {"text": text}, format="json").status_code == 400
    assert not evening.articles.exists()


def test_each_round_and_the_end_have_an_article_of_their_own_which_travels_with_the_event(organiser, api):
    event, article = make_event(organiser, 8, "village"), "/api/v1/events/test-cup/article/"
    assert api.get(article).json()["code"] == "no-rounds"
    for table in start_round(event, FOUR_TABLES).tables.with_details():
        enter(table, 8, table.number)
    assert api.put(article, {"text": "Half-time"}, format="json").json()["draft"].startswith("Test cup: Team 1 in the")
    play_round(event)
    finish_event(event, BY, anyway=True)
    upload(organiser, file_of(event), replace=True)
    first = api.get(f"{article}?after=1").json()
    assert (first["text"], first["outdated"], api.get(article).json()["edited"]) == ("Half-time", False, False)
    assert api.delete(f"{article}?after=1").status_code == 204
    assert not api.get(f"{article}?after=1").json()["edited"]


def test_an_article_stays_with_its_round_while_that_is_still_being_counted(event, signed_in, api):
    play_round(event)
    play_round(event)
    event.standings.all().delete()
    Event.objects.update(standings_revision=0)
    signed_in.post(f"{url('share', event)}?after=2", {"text": "Round two"})
    assert list(event.articles.values_list("round_number", "text")) == [(2, "Round two")]


def test_a_round_that_was_not_played_has_no_article(evening, api):
    assert api.put(f"{ARTICLE}?after=2", {"text": "Early"}, format="json").status_code == 404


def test_erasing_a_person_reaches_the_articles_of_events_and_seasons(organiser, api):
    club = Club(organiser)
    event = club.evening({"Ada Smit+Bo": 30, "Cas+Dirk": 20})
    club.season(event)
    articles = (f"/api/v1/events/{event.slug}/article/", "/api/v1/championships/winter/article/")
    for article in articles:
        assert "Ada Smit" in api.put(article, {"text": "Well done, Ada Smit!"}, format="json").json()["draft"]
    erase_player(club["Ada Smit"], BY)
    for article in articles:
        answer = api.get(article)
        assert (answer.json()["text"], "Ada" in answer.text) == ("Well done, …!", False)
