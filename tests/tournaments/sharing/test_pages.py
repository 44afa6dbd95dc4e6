"""The way to the page that shares, and from there to a phone."""

import datetime
import re
import uuid
from urllib.parse import urlsplit

from django.test import Client
from django.utils.html import escape

from tests.browser import PHONE, assert_usable, follow, press
from tests.helpers import BY, FOUR_TABLES, enter, make_event, play_round, start_round
from tests.tournaments.club import Club, hold
from tests.tournaments.pages import url
from tests.tournaments.sharing.conftest import ODD_NAME
from tournaments.domain.accounts.staff import invite, revoke
from tournaments.domain.hall.prize_giving import has_rounds_left
from tournaments.models import Account, Championship, Event, Role
from tournaments.permissions import STAFF_SESSION_KEY
from tournaments.web import phone_links


def phone_path(signed_in, page, **headers):
    return urlsplit(signed_in.get(page, follow=True, **headers).context["phone"]).path


def test_share_is_offered_where_the_organiser_is(evening, signed_in, client, organiser):
    link = f'href="{url("share", evening)}'
    for page in (url("control", evening), url("staff-standings", evening), url("round", evening, 1)):
        assert link in signed_in.get(page).text
    assert link not in client.get(url("standings", evening)).text
    season = Club(organiser).season(evening)
    assert f"/championships/{season.pk}/share/" in signed_in.get(f"/championships/{season.pk}/").text


def test_during_play_the_page_stays_with_its_round(event, signed_in):
    page = url("share", event)
    assert "nothing to share until the first round" in signed_in.get(page).text
    play_round(event)
    assert f"{page}?after=1" in signed_in.get(url("control", event)).text
    assert [signed_in.get(page + query).url for query in ("", "?after=7")] == [f"{page}?after=1"] * 2


def test_the_code_opens_all_forms_in_her_language_without_signing_in(evening, signed_in, client, api, monkeypatch):
    api.put("/api/v1/events/dorpsavond/article/", {"text": "Wat een avond"}, format="json")
    path = phone_path(signed_in, url("share", evening), HTTP_ACCEPT_LANGUAGE="nl")
    page = client.get(path)
    assert all(words in page.text for words in ("Eindstand", "Wat een avond", escape(ODD_NAME)))
    files = set(re.findall(rf'href="({re.escape(path)}standings\.\w+)"', page.text))
    assert [client.get(file).status_code for file in files] == [200] * 3
    assert "Eindstand" in client.get(path + "standings.html").text
    assert client.get(path + "standings.csv").status_code == 404
    assert client.get(path.replace("_nl", "_en")).status_code == 404

    hold(evening)
    for held in (client.get(path).text, signed_in.get(url("share", evening)).text):
        assert not re.search("Team|Vet|Wat een avond", held.partition("<main")[2])
    assert {client.get(file).status_code for file in files} == {404}
    hold(evening, False)
    monkeypatch.setattr(phone_links, "LIFETIME", datetime.timedelta(seconds=-1))
    assert (client.get(path).status_code, client.get(path + "standings.txt").status_code) == (404, 404)
    assert "older than 24 hours" in client.get(path).text


def test_a_code_ends_with_the_access_of_whoever_showed_it(evening, organiser, signed_in):
    def opens(path):
        return {Client().get(address).status_code for address in (path, path + "standings.txt")} == {200}

    staff, desk = invite(evening, BY, "Dirk", Role.DESK), Client()
    session = desk.session
    session[STAFF_SESSION_KEY] = [staff.secret]
    session.save()
    paths = [phone_path(reader, url("share", evening)) for reader in (desk, signed_in)]
    assert list(map(opens, paths)) == [True, True]
    revoke(staff, BY)
    assert list(map(opens, paths)) == [False, True]
    for change in ({"is_active": False}, {"is_active": True, "password": "another"}):
        Account.objects.filter(pk=organiser.pk).update(**change)
        assert not opens(paths[1])


def test_a_code_does_not_open_what_a_restore_puts_under_the_same_id(evening, organiser, signed_in, client):
    season = Club(organiser).season(evening, public=False)
    paths = [phone_path(signed_in, page) for page in (url("share", evening), f"/championships/{season.pk}/share/")]
    assert [client.get(path).status_code for path in paths] == [200, 200]
    Event.objects.update(uuid=uuid.uuid4())
    Championship.objects.update(slug="another")
    assert [client.get(path).status_code for path in paths] == [404, 404]


def test_a_season_that_is_not_public_reaches_her_phone_without_what_is_held(organiser, signed_in, client, api):
    club = Club(organiser)
    events = club.evening({"Ada+Bo": 30, "Cas+Dirk": 20}), club.evening({"Ada+Cas": 10, "Bo+Dirk": 77})
    season = club.season(*events, public=False)
    api.put("/api/v1/championships/winter/article/", {"text": "Bo has 107"}, format="json")
    path = phone_path(signed_in, f"/championships/{season.pk}/share/")
    assert "Bo has 107" in client.get(path).text
    hold(events[1])
    assert not re.search(r"(has|–) 107", client.get(path).text)


def test_the_page_warns_when_the_code_works_on_this_computer_only(evening, signed_in, settings):
    settings.ALLOWED_HOSTS = ["*"]
    warned = [
        "works only on this computer" in signed_in.get(url("share", evening), HTTP_HOST=host).text
        for host in ("127.0.0.1:8000", "192.168.1.20:8000")
    ]
    assert warned == [True, False]


def test_only_the_final_standings_open_with_the_winner(evening, client):
    def opens_with_winner(page):
        return bool(re.search(rf"(?s)card winner.*?{re.escape(escape(ODD_NAME))}.*<table", client.get(page).text))

    standings, overview = url("standings", evening), url("event", evening)
    assert [opens_with_winner(page) for page in (standings, overview, f"{standings}?after=1")] == [True, True, False]
    hold(evening)
    assert "card winner" not in client.get(overview).text


def test_ties_among_those_who_missed_the_final_are_still_explained(organiser, client):
    stages = [{"format": "random", "rounds": 1}, {"format": "knock-out", "qualifiers": 2}]
    event = make_event(organiser, adapt={"stages": stages})
    for table, lost in zip(start_round(event, FOUR_TABLES).tables.with_details(), (1, 3, 5, 7), strict=True):
        enter(table, 8, lost)
    while has_rounds_left(event):
        play_round(event)
    reasons = re.findall(r'class="small tie">([^<]*)', client.get(url("standings", event)).text)
    assert reasons == ["Pawn difference: +3", "Pawn difference: +1"]


def test_the_standings_say_what_their_tie_breaks_and_shared_places_mean(organiser, client):
    event = make_event(organiser, adapt={"tie_breaks": ("fewest-conceded", "opponents-points")})
    for table, lost in zip(start_round(event, FOUR_TABLES).tables.with_details(), (1, 3, 3, 7), strict=True):
        enter(table, 8, lost)
    page = client.get(url("standings", event)).text
    assert re.findall(r'class="small tie">([^<]*)', page) == [f"Pawns conceded: {lost}" for lost in (1, 3, 3, 7)]
    assert re.findall(r"<div>([^<]*)", re.search("<caption.*</caption>", page)[0]) == [
        "On equal points, what decided stands under the name.",
        "Pawns conceded: those that the opponents brought home. Fewer is better.",
        "A place with = is shared.",
    ]


def test_a_knock_out_says_that_points_do_not_decide(organiser, client):
    event = make_event(organiser, 4, "knock-out")
    play_round(event)
    for page in (url("standings", event), url("standings-export", event, "txt")):
        assert client.get(page).text.count("Those who came furthest rank highest.") == 1


def test_she_edits_copies_and_saves_on_a_laptop_and_on_her_phone(visit, organiser, evening):
    laptop = visit(url("control", evening), account=organiser)
    follow(laptop, "Share")
    laptop.wait_for_function("() => document.querySelector('.shared-picture img').naturalWidth === 1080")
    assert_usable(laptop)
    # As on a hall's plain HTTP.
    laptop.evaluate("delete Navigator.prototype.clipboard")
    press(laptop, "Copy the text")
    article = laptop.get_by_label("Article for the local paper")
    article.fill("")
    article.press("ControlOrMeta+v")
    assert f"1. 🥇 {ODD_NAME} – 26" in article.input_value()
    press(laptop, "Save the article")
    laptop.get_by_text("Your own text is saved").wait_for()

    phone = visit(laptop.get_by_role("link", name="This link works").get_attribute("href"), PHONE)
    assert_usable(phone)
    assert f"1. 🥇 {ODD_NAME}" in phone.get_by_label("Article for the local paper").input_value()
    with phone.expect_download() as saved:
        follow(phone, "Save the picture")
    assert saved.value.suggested_filename == "dorpsavond.png"
    for page in (url("standings-export", evening, "html"), url("standings", evening)):
        phone.goto(page)
        assert_usable(phone)
        assert phone.get_by_role("heading", name=ODD_NAME).bounding_box()["y"] < PHONE["height"] / 2
        assert phone.get_by_text("Pawn difference: +7").is_visible()
    assert phone.get_by_text("On equal points").is_visible()
