import re
from html import unescape
from urllib.parse import urldefrag

import pytest
from django.urls import resolve, reverse

from keezen_site.help import manual, topics
from tests.browser import PHONE, assert_usable, follow
from tests.routes import World, all_routes

DUTCH = {"Accept-Language": "nl"}


def help_link(page):
    return re.search(r'href="(/help/[^"]*)" target', page.text)[1]


def test_every_page_has_a_part_of_the_guide_and_nothing_else_is_listed(organiser):
    world = World(organiser)
    matches = [resolve(world.path(route)) for route in all_routes() if not route.is_api]
    without = {match.url_name for match in matches if topics.part_for(match) is None}
    assert without == {"healthz", "logout", "help", "reference"}
    assert set(topics.PAGES) == set(manual.guide("en")) - {""}
    known = {match.url_name for match in matches} | {f"{match.func.__module__}." for match in matches}
    assert [
        name for name in topics.PARTS if not any(each == name or each.startswith(f"{name}.") for each in known)
    ] == []


@pytest.mark.parametrize(
    ("page", "heading", "says"),
    [
        ("desk", "De wedstrijdtafel", "Typ het opnieuw"),
        ("entries", "Teams en spelers", "Een team komt te laat"),
        ("prize-giving", "Het slot", "Stand geheimhouden"),
        ("referee-queue", "De scheidsrechter", "Regelhulp"),
        ("event", "Voor spelers", "Scan de QR-code"),
        ("register", "Voor spelers", "Bewaar na het inschrijven"),
    ],
)
def test_help_opens_the_part_about_the_page_in_dutch(signed_in, client, event, page, heading, says):
    part = client.get(help_link(signed_in.get(reverse(page, args=[event.slug]))), headers=DUTCH).text
    assert f"<h1>{heading}</h1>" in part
    assert says in part


def test_an_error_page_opens_the_start_of_the_guide(client, database):
    assert help_link(client.get("/nowhere/")) == "/help/"
    assert client.get("/help/nowhere/").status_code == client.get("/help/reference/guide/").status_code == 404


@pytest.mark.parametrize("language", manual.GUIDES)
def test_every_link_in_the_help_leads_to_a_page_and_a_heading(client, database, language):
    pages, links = {}, ["/help/"]
    while links:
        path, heading = urldefrag(links.pop())
        if path not in pages:
            pages[path] = client.get(path, headers={"Accept-Language": language})
            links += [unescape(link) for link in re.findall(r'<a href="(/help/[^"]*)"', pages[path].text)]
        assert pages[path].status_code == 200, path
        assert not heading or f'id="{heading}"' in pages[path].text, (path, heading)
    assert {"/help/the-score-desk/", "/help/reference/scoring/"} < set(pages)
    assert [path for path, page in pages.items() if re.search(r'href="[^"]*\.md\b', page.text)] == []


def test_both_guides_link_to_the_same_reference_in_each_part():
    """Their parts are matched by order, so one that is out of order shows here."""

    def linked(language):
        return {
            name: set(re.findall(r'href="(/help/[^"#]*)', part.html)) for name, part in manual.guide(language).items()
        }

    assert linked("nl") == linked("en")


def test_help_opens_beside_the_page_and_fits_a_phone(visit, organiser, event):
    page = visit(reverse("add-entry", args=[event.slug]), PHONE, organiser, "nl")
    page.get_by_role("textbox").first.fill("Half ingevuld")
    with page.expect_popup() as opened:
        follow(page, "Hulp")
    opened.value.get_by_role("heading", name="Teams en spelers").wait_for()
    assert_usable(opened.value)
    assert page.get_by_role("textbox").first.input_value() == "Half ingevuld"
