import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.browser import PHONE, PROJECTOR, assert_usable, follow, press
from tests.helpers import BY, enter, start_round
from tests.routes import LONG_NAME
from tests.tournaments.face.faces import MARKED_UP, names, png
from tests.tournaments.hall.halls import full_hall
from tests.tournaments.hall.screens import CUT_NAMES, OLD_PROJECTOR, OVERFLOWING, ROWS_IN_VIEW
from tournaments import limits
from tournaments.domain.face.actions import add_sponsor, set_logo
from tournaments.domain.rounds.publishing import publish_round, take_back_round

expect = pytest.importorskip("playwright.sync_api").expect

PATIENCE = 20_000
SPONSORS_IN_VIEW = """() => [...document.querySelectorAll('.band li:not([hidden])')]
  .filter((each) => each.scrollHeight <= each.clientHeight + 1 && each.getBoundingClientRect().bottom <= innerHeight)
  .map((each) => each.querySelector('img')?.alt ?? each.innerText)"""


def test_an_organiser_sets_a_logo_and_adds_orders_changes_and_removes_sponsors(event, organiser, visit):
    image = {"name": "logo.png", "mimeType": "image/png", "buffer": png().read()}
    page = visit("/manage/test-cup/settings/", PHONE, organiser)
    page.get_by_role("heading", name="Logo and sponsors").click()
    page.get_by_label("Choose an image").set_input_files(image)
    press(page, "Save the logo")
    for name in ("Bakker Bos", MARKED_UP):
        follow(page, "Add a sponsor")
        page.get_by_label("Name").fill(name)
        page.get_by_label("Image (optional)").set_input_files(image)
        press(page, "Save")
    press(page, "Move Bakker Bos down")
    expect(page.locator(".sponsor-list strong")).to_have_text([MARKED_UP, "Bakker Bos"])
    assert_usable(page)
    follow(page, "Change Bakker Bos")
    page.get_by_label("Remove the image").check()
    press(page, "Save")
    expect(page.locator(".sponsor-list img")).to_have_count(1)
    follow(page, f"Change {MARKED_UP}")
    press(page, "Remove the sponsor")
    expect(page.get_by_text("The sponsor has been removed.")).to_be_visible()
    assert (names(event), event.face_images.get().name) == (["Bakker Bos"], event.logo)


def test_the_projector_shows_every_sponsor_in_turn_and_still_every_team(organiser, visit):
    event = full_hall(organiser, 60)
    start_round(event)
    set_logo(event, BY, png(800, 40))
    for number in range(limits.SPONSORS):
        name = f"{number} {LONG_NAME} {LONG_NAME}"[: 5 * number + 5]
        add_sponsor(event, BY, name, file=png(*((800, 50), (50, 800))[number % 2]) if number % 3 == 0 else None)
    for size in (PROJECTOR, OLD_PROJECTOR):
        page = visit(f"/e/{event.slug}/screen/names/", size)
        page.clock.install(time=0)
        page.clock.pause_at(3600)
        page.reload()
        teams, sponsors = set(), set()
        for _ in range(max(int(page.locator("[data-page]").text_content().split("/")[1]), 6)):
            teams.update(page.evaluate(ROWS_IN_VIEW))
            sponsors.update(page.evaluate(SPONSORS_IN_VIEW))
            assert page.evaluate(CUT_NAMES) == page.evaluate(OVERFLOWING) == []
            page.clock.fast_forward(8000)
        assert (teams, sponsors ^ set(names(event))) == (set(range(1, 61)), set())


@pytest.fixture
def club_site(browser):
    """Opens a page with this HTML from a server of its own, and so from another origin."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(server.html.encode())

    def open_page(html):
        server.html = html
        page.clock.install()
        page.goto(f"http://127.0.0.1:{server.server_port}/")
        return page

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server, browser.new_page() as page:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield open_page
        server.shutdown()


def test_a_copied_snippet_follows_the_event_in_another_site(event, organiser, visit, site, club_site):
    own = visit("/manage/test-cup/website/", account=organiser)
    own.context.grant_permissions(["clipboard-read"])
    own.get_by_role("button", name="Copy").last.click()
    expect(own.get_by_role("button", name="Copied")).to_be_visible()
    page = club_site(f'{own.evaluate("navigator.clipboard.readText()")}<iframe src="{site.url}/login/"></iframe>')
    tables, login = (frame.content_frame() for frame in page.query_selector_all("iframe"))

    def expect_soon(text):
        page.clock.fast_forward(10_000)
        expect(tables.get_by_text(text)).to_be_visible(timeout=PATIENCE)

    expect(tables.get_by_text("Nothing to show here yet.")).to_be_visible()
    round_ = start_round(event)
    expect_soon("Tables for round 1")
    take_back_round(round_, BY)
    expect_soon("Nothing to show here yet.")
    publish_round(round_, BY)
    enter(round_.tables.first(), 8, 3)
    expect_soon("26 pts")
    assert login.get_by_label("Password").count() == 0

    read = "([address, options]) => fetch(address, options).then((answer) => answer.status, () => 'blocked')"
    standings = f"{site.url}/api/v1/events/test-cup/standings/"
    asks = ({}, {"credentials": "include"}, {"headers": {"Authorization": "Token any"}})
    assert [page.evaluate(read, [standings, options]) for options in asks] == [200, "blocked", "blocked"]
