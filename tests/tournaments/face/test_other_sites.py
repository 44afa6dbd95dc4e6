"""Link previews, frames, and what another site's script may read."""

import datetime
import html
import re

import pytest
from django.utils import translation
from django.utils.html import escape

from tests.helpers import BY, enter, play_round, start_round
from tests.routes import World, all_routes
from tests.test_every_route import ask, client_for, is_refusal, takes_a_secret
from tests.tournaments.club import hold
from tests.tournaments.face.faces import MARKED_UP, give_face
from tests.tournaments.pages import url
from tests.tournaments.photos.pictures import opened
from tournaments.documents import Document
from tournaments.domain.entries.entries import update_entry
from tournaments.domain.events.lifecycle import as_preset, create_event
from tournaments.domain.events.presets import PRESETS
from tournaments.domain.events.settings import update_event
from tournaments.models import Event
from tournaments.web.face import image_pass

FRAMES = ("embed-standings", "embed-tables")
CORS = "Access-Control-Allow-Origin"


def preview_of(page):
    return {name: html.unescape(text) for name, text in re.findall(r'property="og:(\w+)" content="(.*)"', page.text)}


def test_a_public_page_has_a_link_preview_and_a_teams_page_has_none(dressed, client, settings):
    settings.KEEZEN_URL = "https://keezen.example.org"
    update_event(dressed, BY, name=f'"{MARKED_UP}"', location="De Pion", information="Zaal open\nom acht uur.")
    update_event(dressed, BY, language="nl")
    preview = preview_of(client.get(f"{url('standings', dressed)}?q=1"))
    assert preview.pop("image").startswith("https://keezen.example.org/e/test-cup/preview.png?v=")
    assert preview == {
        "type": "website",
        "title": f'Stand · "{MARKED_UP}"',
        "description": "Zaterdag 13 maart 2027 · De Pion · Zaal open om acht uur.",
        "url": "https://keezen.example.org/e/test-cup/standings/",
    }
    form = client.get(url("register", dressed), headers={"Accept-Language": "en-US"})
    assert (preview_of(form)["title"].split()[0], form["Content-Language"]) == ("Inschrijven", "en")
    assert preview_of(client.get(f"/t/{dressed.entries.first().code}/")) == {}


def test_the_previews_picture_is_set_once_and_follows_the_event_but_not_its_results(dressed, client, monkeypatch):
    def address():
        return preview_of(client.get(url("event", dressed)))["image"]

    first = address()
    picture = client.get(first).content
    assert opened(picture).size == (1200, 630)
    enter(dressed.current_round.tables.first(), 8, 3)
    with monkeypatch.context() as patch:
        patch.delattr(Document, "pictures")
        assert (address(), client.get(f"{first}&more=1").content) == (first, picture)
    update_event(dressed, BY, name=MARKED_UP)
    assert address() != first
    assert client.get(address()).content != picture


@pytest.mark.parametrize("route", FRAMES)
def test_a_frame_has_names_as_typed_and_the_asked_language(event, client, route):
    update_entry(event.entries.first(), BY, name=MARKED_UP)
    play_round(event)
    page = client.get(f"{url(route, event)}?lang=nl")
    assert [text for text in (escape(MARKED_UP), "Meer over Test cup") if text not in page.text] == []
    assert [link for link in re.findall("<a [^>]*>", page.text) if "_blank" not in link] == []
    assert "More about" in client.get(f"{url(route, event)}?lang=xx").text
    unchanged = client.get(f"{url(route, event)}?lang=nl", headers={"If-None-Match": page["ETag"]})
    assert (unchanged.status_code, "frame-ancestors" in unchanged["Content-Security-Policy"]) == (304, False)


@pytest.mark.parametrize("headers", [{}, {"Accept-Language": "en-US"}])
def test_a_frame_a_snippet_and_the_previews_picture_have_the_events_language(dressed, signed_in, headers):
    def shown():
        routes = (*FRAMES, "website", "link-preview")
        *frames, website, picture = (signed_in.get(url(route, dressed), headers=headers) for route in routes)
        return [frame["Content-Language"] for frame in frames], html.unescape(website.text), picture.content

    english, _website, english_picture = shown()
    update_event(dressed, BY, language="nl")
    dutch, website, picture = shown()
    assert (english, dutch) == (["en", "en"], ["nl", "nl"])
    assert '?lang=nl" title="Stand · Test cup"' in website
    assert picture != english_picture
    assert "More about" in signed_in.get(f"{url('embed-tables', dressed)}?lang=en").text


def test_a_new_event_has_the_language_of_its_maker_or_template_and_is_dutch_through_the_api(organiser, api):
    def made(language, preset):
        with translation.override(language):
            return create_event(organiser.organisation, BY, "Cup", datetime.date(2027, 3, 13), preset)

    dutch, english = made("nl", PRESETS["nk"]), made("en", PRESETS["nk"])
    assert [each.language for each in (dutch, english, made("en", as_preset(dutch)))] == ["nl", "en", "nl"]
    asks = ({}, {"language": "en"}, {"language": "fr"})
    answers = [api.post("/api/v1/events/", {"name": "Cup", "date": "2027-03-13", **ask}, format="json") for ask in asks]
    assert [answer.json().get("language", answer.status_code) for answer in answers] == ["nl", "en", 400]


def test_staff_see_no_more_in_a_frame_than_the_public_while_the_standings_are_held(event, signed_in):
    table = start_round(event).tables.first()
    hold(event)
    enter(table, 8, 3)
    for held in (True, False):
        hold(event, held)
        assert ("Team 1" in signed_in.get(url("embed-standings", event)).text) != held
        assert ("26 pts" in signed_in.get(url("embed-tables", event)).text) != held


def test_an_event_that_is_not_public_cannot_be_told_from_one_that_does_not_exist(event, client, signed_in):
    give_face(event)
    frames = [url(route, event) for route in FRAMES]
    others = [url("link-preview", event), *(f"/api/v1/events/test-cup/{end}" for end in ("logo/", "sponsors/", ""))]

    def answers():
        found = [*map(signed_in.get, frames), *map(client.get, frames + others)]
        return [(each.status_code, each.text, each.get(CORS), each.get("X-Frame-Options")) for each in found]

    before = answers()
    event.delete()
    assert before == answers()
    assert {answer[0] for answer in before} == {404}


def test_what_only_staff_or_a_team_gets_is_not_open_to_another_site(event, client, signed_in):
    def answers():
        logo = url("face-image", event, event.logo)
        found = signed_in.get(logo), signed_in.get(url("event-live", event)), client.get(f"{logo}?pass={secret}")
        assert all(each.status_code < 300 for each in found)
        return [CORS in each for each in found]

    give_face(event)
    secret = image_pass(event)
    assert answers() == [False, False, False]
    start_round(event)
    assert answers() == [True, True, False]


def test_a_frame_of_the_example_says_that_it_is_made_up(dressed, client):
    Event.objects.update(simulated=True)
    assert ["made-up players" in client.get(url(route, dressed)).text for route in FRAMES] == [True, True]


def test_the_snippet_has_the_servers_address(dressed, signed_in, settings):
    assert "no address on the internet" in signed_in.get(url("website", dressed)).text
    settings.KEEZEN_URL = "https://keezen.example.org"
    update_event(dressed, BY, name=MARKED_UP)
    page = signed_in.get(url("website", dressed)).text
    snippet = html.unescape(re.search("<textarea[^>]*>(.*)</textarea>", page)[1])
    address = "https://keezen.example.org/e/test-cup/embed/standings/?lang=en"
    assert snippet.startswith(f'<iframe src="{address}" title="Standings · {escape(MARKED_UP)}"')
    assert "no address on the internet" not in page


def test_only_the_frames_may_be_framed_and_only_public_reads_be_read_from_another_site(organiser):
    world, visitor, staff = World(organiser), client_for(), client_for(organiser)
    framed, readable, public_reads = set(), set(), set()
    for route in all_routes():
        for method in (*route.methods, "options"):
            for clients in (visitor, staff):
                response, _text = ask(clients, route, method, world.path(route))
                asked = f"{method} {route.pattern}"
                assert "Access-Control-Allow-Credentials" not in response
                is_closed = "frame-ancestors 'none'" in response["Content-Security-Policy"]
                assert is_closed == (response.get("X-Frame-Options") == "DENY"), asked
                if not is_closed:
                    framed.add(route.pattern)
                if CORS in response:
                    assert response[CORS] == "*"
                    assert clients is visitor or not route.is_api, asked
                    readable.add(asked)
                is_open = clients is visitor and not (is_refusal(response) or takes_a_secret(route))
                if is_open and route.is_api and method == "get":
                    public_reads.add(asked)
    assert framed == {"e/<slug>/embed/standings/", "e/<slug>/embed/tables/"}
    assert public_reads - readable == {"get api/v1/", "get api/v1/schema/"}
    assert readable - public_reads == {
        *("get e/<slug>/live/", "get e/<slug>/screen/live/", "get e/<slug>/images/<image>"),
        "get api/v1/events/<slug>/game-of-the-day/",  # this event has none
    }
