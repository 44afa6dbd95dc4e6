"""The logo, the sponsors and the links on the pages."""

import html
import random
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import escape, strip_tags, urlize

from tests.helpers import BY, start_round
from tests.tournaments.face.faces import MARKED_UP, give_face, png
from tests.tournaments.pages import url
from tournaments.domain.events.settings import update_event
from tournaments.domain.face.actions import set_logo
from tournaments.templatetags.face import with_links


def images_on(page):
    return set(re.findall(r'src="(/e/[^"]+/images/[^"]+)"', page.text))


@pytest.mark.parametrize("route", ["event", "standings", "public-tables", "register", "screen-automatic"])
def test_a_public_page_has_the_logo_and_the_sponsors(dressed, client, route):
    page = client.get(url(route, dressed))
    assert [client.get(image)["Content-Type"] for image in images_on(page)] == ["image/png"] * 2
    assert escape(MARKED_UP) in page.text
    assert MARKED_UP not in page.text


def test_a_new_logo_reaches_a_page_that_is_kept_in_memory(dressed, client):
    before = images_on(client.get(url("standings", dressed)))
    set_logo(dressed, BY, png(99))
    [gone] = before - images_on(client.get(url("standings", dressed)))
    assert client.get(gone).status_code == 404


def test_they_cost_a_teams_page_no_query_and_one_image(event, client):
    start_round(event)

    def open_page():
        with CaptureQueriesContext(connection) as queries:
            return client.get(f"/t/{code}/"), len(queries)

    code = event.entries.first().code
    open_page()
    _page, plain = open_page()
    give_face(event)
    page, queries = open_page()
    assert (queries, len(images_on(page))) == (plain, 1)
    assert 'href="https://www.example.org/bos?a=1&amp;b=2"' in page.text


def test_before_the_event_is_public_only_staff_and_its_teams_get_the_logo(event, client, signed_in):
    give_face(event)
    [with_pass] = images_on(client.get(f"/t/{event.entries.first().code}/"))
    plain = url("face-image", event, event.logo)
    assert [client.get(path).status_code for path in (with_pass, plain, f"{plain}?pass=é")] == [200, 404, 404]
    assert signed_in.get(plain).status_code == 200


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("Zie https://club.nl/a?b=1&c=2.", ["https://club.nl/a?b=1&c=2"]),
        ("(www.club.nl), of “dorpshuis.nl/route”?", ["https://www.club.nl", "https://dorpshuis.nl/route"]),
        (
            "(http://10.0.0.2:8000/wiki/Pion_(spel)), Www.club.de",
            ["http://10.0.0.2:8000/wiki/Pion_(spel)", "https://Www.club.de"],
        ),
        ("Mail info@club.nl!", ["mailto:info@club.nl"]),
        (
            "-www.club.nl, *club.frl/a* of...CLUB.NL/b👍",
            ["https://www.club.nl", "https://club.frl/a", "https://CLUB.NL/b"],
        ),
        ("mail:o'hara@club.nl of 'a@club.nl'", ["mailto:o'hara@club.nl", "mailto:a@club.nl"]),
        ("Betaal op tikkie.me/pay/a?b[]=1, incl.koffie/thee, bel.me", ["https://tikkie.me/pay/a?b[]=1"]),
        ("Om 19.30 uur.De zaal is vrij.Net als v.v. Oranje", []),
        ('javascript:alert(1) <a href="javascript:alert(1)">', []),
    ],
)
def test_addresses_in_the_information_become_links(text, links):
    assert [html.unescape(link) for link in re.findall(r'<a href="([^"]*)"', with_links(text))] == links


def test_djangos_urlize_would_not_do():
    """Once it gets these right, it can take the place of our pattern."""
    assert [text for text in ("club.nl", "Site:www.club.nl") if "href" in urlize(text)] == []
    assert "href" in urlize("De zaal is vrij.Net als vorig jaar")
    assert strip_tags(urlize("(www.a.org), en")) != "(www.a.org), en"


def test_the_text_stays_as_typed():
    chance = random.Random(1)
    pieces = ["www.a.nl", "https://a.nl/", "a@b.nl", "a.nl", "&amp;", "&lt;", MARKED_UP, "é🎲", *" \n\"'<>&;.,()“”?/"]
    for _ in range(1000):
        text = "".join(chance.choices(pieces, k=6))
        shown = with_links(text)
        assert html.unescape(strip_tags(shown)) == text
        assert not re.search("[<>]", re.sub(r'<a href="(https?://|mailto:)[^"<>]*"( rel="nofollow")?>|</a>', "", shown))


def test_the_overview_has_the_links_and_the_lines(dressed, client):
    update_event(dressed, BY, information=f"{MARKED_UP}\nwww.club.nl")
    shown = f'<p>{escape(MARKED_UP)}<br><a href="https://www.club.nl" rel="nofollow">www.club.nl</a></p>'
    assert shown in client.get(url("event", dressed)).text
