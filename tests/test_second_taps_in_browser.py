"""Taps every button that changes something, on every page, and then taps again.

Time is the browser's fake clock, so a slow machine changes nothing. The answer takes 400 ms, and is the worst there
can be: the same page, with the same button under the finger. What the browser sent then goes to the real server twice.
"""

import re
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from django.conf import settings
from django.core.cache import caches
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import resolve

from games import engine
from keezen_site.backup.copies import stop_copying
from referee.domain.cases.calls import answer_call, call_referee
from referee.domain.logs.logs import upload_log
from tests.browser import PHONE
from tests.helpers import BY, enter, make_event, slip, start_round
from tests.referee.cases.tables import dispute, rule
from tests.routes import World, all_routes
from tests.tournaments.clubs.sheets import SHEET, imported
from tournaments.domain.championships.championships import create_championship
from tournaments.domain.entries.attendance import set_withdrawn
from tournaments.domain.entries.entries import update_entry
from tournaments.domain.events.lifecycle import finish_event
from tournaments.domain.events.settings import update_event
from tournaments.domain.hall.clock import start_clock
from tournaments.domain.registration.mail_server import set_server
from tournaments.domain.results.phone_reports import submit_report
from tournaments.domain.rounds.ahead import draw_ahead

LATENCY_MS = 400
POCKET_QUESTION = urlencode({"position": "A: A12; B: B0", "ask": "penalty", "seat": "A"})
FORM = re.compile(r'method="post"(?! action="/logout/")')
WRITE = re.compile(r"(INSERT|UPDATE|DELETE)\b(?!.*(keezen_site_sent_forms|keezen_site_failure|django_session))")

# These come only in answer to another form, or by mail. They get the same script from base.html.
OUT_OF_REACH = {
    "tournaments/accounts/new_password.html",
    "tournaments/anyway.html",
    "tournaments/clubs/history_preview.html",
    "tournaments/entries/import_preview.html",
    "tournaments/registration/mailing_preview.html",
    "tournaments/results/desk_stopped.html",
    "tournaments/rounds/who_is_drawn.html",
}

BUTTONS = """() => [...document.querySelectorAll("button")].flatMap((button, index) => {
    if (button.type !== "submit" || button.form?.getAttribute("method") !== "post" || button.disabled) return [];
    const address = button.getAttribute("formaction") ?? button.form.getAttribute("action") ?? "";
    return [{ index, path: new URL(address, location).pathname, name: button.name, value: button.value }];
})"""

# Brings a button into view and fills in its form, as far as that can be guessed. Gives where to tap.
PREPARE = """(index) => {
    const button = document.querySelectorAll("button")[index];
    for (const folded of document.querySelectorAll("details")) folded.open = true;
    for (const field of button.form.elements) {
        if (field.validity.valid && !/reason|seat_|score_|^table$/.test(field.name)) continue;
        const guess = { date: "2027-03-13", email: "els@example.org", number: "1" }[field.type]
            ?? { player_1: "Daan Overbeek", player_2: "Fleur Wessels" }[field.name];
        if (field.type === "file") field.required = false;
        else if (field.type === "radio" || field.type === "checkbox") field.checked = true;
        else if (field.options) field.selectedIndex = field.options.length - 1;
        else field.value ||= guess ?? (field.inputMode ? "3" : `Made up ${field.name}`);
    }
    button.scrollIntoView({ block: "center" });
    const { left, top, width, height } = button.getClientRects()[0] ?? {};
    return width ? [left + width / 2, top + height / 2] : null;
}"""


def is_sent_in_place(request):
    return "keezen-page" in request.headers


class Finger:
    def __init__(self, page):
        self.page = page
        self.sent, self.unanswered = [], []
        page.clock.install(time=0)
        page.clock.pause_at(3600)
        page.on("request", lambda request: request.method == "POST" and self.sent.append(request))

    def hold(self, route):
        if route.request.method != "POST":
            return route.fallback()
        if is_sent_in_place(route.request):
            return self.unanswered.append(route)
        # This leaves the page as it is while it waits for an answer. To a form sent in place it is the answer.
        return route.fulfill(status=204)

    def answer_in_place(self):
        """A page without a stream then loads itself again."""
        while not self.unanswered:
            self.page.wait_for_timeout(10)
        with self.page.expect_event("load"):
            self.unanswered.pop().fulfill(status=204)

    @contextmanager
    def holding(self):
        """Only while it must: a page whose requests are watched keeps no scripts and styles."""
        self.page.route("**/*", self.hold)
        yield
        self.page.wait_for_timeout(60)
        if self.unanswered:
            self.answer_in_place()
        self.page.unroute("**/*")

    def tap_again_and_again(self, index):
        """Taps at 0, 100 and 800 ms, with an Enter in between, and gives the requests. None for a hidden button."""
        page, self.sent = self.page, []
        page.clock.run_for(1000)
        if not (place := page.evaluate(PREPARE, index)):
            return None
        with self.holding():
            with page.expect_request(lambda request: request.method == "POST") as first:
                page.touchscreen.tap(*place)
            if not (in_place := is_sent_in_place(first.value)):
                first.value.response()
            page.clock.run_for(100)
            page.touchscreen.tap(*place)
            page.keyboard.press("Enter")
            page.clock.run_for(LATENCY_MS - 100)
            if in_place:
                self.answer_in_place()
        if not in_place:
            page.goto(page.url)
        page.clock.run_for(LATENCY_MS)
        assert len(self.sent) > 1 or page.evaluate(PREPARE, index) == place
        with self.holding():
            page.touchscreen.tap(*place)
        return self.sent


def sent_twice(request, cookies):
    """Gives both answers, and what the second request wrote. Nothing of it stays."""

    def send():
        client = Client()
        client.cookies.load({cookie["name"]: cookie["value"] for cookie in cookies})
        address = urlsplit(request.url)._replace(scheme="", netloc="").geturl()
        return client.generic("POST", address, request.post_data_buffer, request.headers["content-type"])

    with transaction.atomic():
        first = send()
        with CaptureQueriesContext(connection) as queries:
            second = send()
        transaction.set_rollback(True)
    caches["sent_forms"].clear()
    return first, second, [query["sql"] for query in queries if WRITE.match(query["sql"])]


def templates():
    folder = Path(settings.TEMPLATE_FOLDER)
    return {path.relative_to(folder).as_posix(): path.read_text() for path in folder.rglob("*.html")}


def pages_of_a_day(organiser):
    """Gives the addresses of pages, and takes the day further whenever those so far have been seen."""
    yield "/"
    world = World(organiser)
    event, at = world.event, "/manage/test-cup"
    for players in (["Gea Postma"], ["Koen Vlot", "Elly Vlot"]):
        event.sign_ups.create(state="waiting" if players[1:] else "single", players=players, email="a@example.org")
    update_event(event, BY, entry_fee=5)
    unused = [organiser.organisation.players.create(name=name) for name in ("Jolanda Brinkman", "Jolanda Brinkmna")]
    tables = event.rounds.get(number=2).tables.with_details()
    submit_report(tables[2], "#6", slip(tables[2], 8, 1), event.entries.get(number=6))
    game = engine.simulate(event.rules, 1)
    upload_log(tables[3], BY, engine.write(game))
    yield from (world.path(route) for route in all_routes() if not route.is_api and "language" not in route.pattern)
    yield from ("/new/?preset=nk", f"{at}/rounds/3/", f"{at}/rounds/2/tables/4/log/", f"/players/{unused[0].pk}/")
    yield f"/t/{event.entries.get(number=5).code}/"
    yield f"/t/{event.entries.get(number=5).code}/rounds/2/record/"
    yield f"/t/{event.entries.get(number=7).code}/"
    yield f"{at}/registration/mailings/new/?group=all"
    yield f"{at}/pocket-referee/?{POCKET_QUESTION}"
    enter(tables[3], *reversed(game.result))
    yield f"{at}/rounds/2/tables/4/log/"
    upload_log(tables[3], BY, "A K start\nB 2 start\n")
    yield f"{at}/rounds/2/tables/4/log/"
    upload_log(tables[3], BY, engine.write(game))

    submit_report(tables[2], "#5", slip(tables[2], 1, 8), event.entries.get(number=5))
    answer_call(call_referee(tables[2], BY), organiser.username)
    yield f"{at}/referee/"

    set_withdrawn(event.entries.get(number=8), BY)
    yield f"{at}/rounds/leavers/"
    case = dispute(tables[3])
    rule(case, "warn", entry=7)
    yield from (f"{at}/referee/cases/{case.pk}/?rule={kind}" for kind in ("stand", "take-back&ruling=1"))
    yield f"{at}/referee/rounds/2/tables/1/penalty/?seat=A"
    yield f"/players/{unused[0].pk}/merge/?other={unused[1].pk}"

    village = make_event(organiser, preset="village", name="Village")
    yield "/manage/village/rounds/all/"
    draw_ahead(village, BY)
    set_withdrawn(village.entries.first(), BY)
    yield from ("/manage/village/rounds/all/", "/manage/village/rounds/1/")

    make_event(organiser, preset="dog-groups", name="Groups")
    yield "/manage/groups/rounds/groups/"
    stages = [{"format": "swiss", "rounds": 1}, {"format": "knock-out", "qualifiers": 2}]
    for table in start_round(make_event(organiser, name="Level", adapt={"stages": stages})).tables.with_details():
        enter(table, 8, 2)
    yield "/manage/level/rounds/tie/"

    evening = make_event(organiser, entries=4, name="Evening", adapt={"stages": [{"format": "swiss", "rounds": 1}]})
    at = "/manage/evening"
    yield from (f"{at}/", f"{at}/entries/1/", f"{at}/settings/")
    update_entry(evening.entries.first(), BY, email="els@example.org")
    round_ = start_round(evening)
    start_clock(round_, BY)
    yield from (f"{at}/rounds/1/", f"{at}/clock/")
    for table in round_.tables.with_details():
        enter(table, 8, 2)
    yield f"{at}/"
    finish_event(evening, BY)
    yield from (f"{at}/settings/", f"{at}/prize-giving/", f"{at}/registration/")
    evening.articles.create(round_number=0, text="What an evening")
    yield f"{at}/share/"
    create_championship(organiser.organisation, [evening], name="Winter")
    yield "/players/honours/"

    season = imported(organiser, SHEET)
    yield from (f"/championships/{season.pk}/settings/", f"/manage/{season.events.first().slug}/given-results/")

    settings.MAIL_IS_SET_UP = False
    set_server(host="127.0.0.1", sender="anna@example.org")
    yield "/installation/mail/"
    with tempfile.TemporaryDirectory() as stick:
        yield f"/installation/copies/?{urlencode({'folder': stick})}"
        yield "/installation/"
    stop_copying()


def test_no_button_does_anything_twice(visit, organiser, signed_in, settings):
    settings.MAIL_IS_SET_UP = True
    finger = Finger(visit("/", PHONE, organiser))
    shown, only_posted, tried, done, faults = set(), set(), set(), set(), []

    for path in pages_of_a_day(organiser):
        answer = signed_in.get(path)
        shown |= {template.name for template in answer.templates}
        if answer.status_code == 405:
            only_posted.add(resolve(path).route)
        if not (answer.get("Content-Type", "").startswith("text/html") and FORM.search(answer.text)):
            continue
        finger.page.goto(path)
        for button in finger.page.evaluate(BUTTONS):
            asked = urlsplit(path).query if button["path"] == urlsplit(path).path else ""
            kind = (resolve(button["path"]).route, button["name"], re.sub(r"\d+", "", button["value"]), asked)
            if kind in tried or (sent := finger.tap_again_and_again(button["index"])) is None:
                continue
            tried.add(kind)
            first, second, written = sent_twice(sent[0], finger.page.context.cookies())
            answers = [(each.status_code, each.get("Location")) for each in (first, second)]
            if len(sent) != 1 or written or answers[0] != answers[1]:
                faults.append((path, kind, len(sent), answers, written[:1]))
            if first.status_code == 302:
                done.add(kind)

    assert faults == []
    assert only_posted - {kind[0] for kind in tried} == set(), "add a page with this button to pages_of_a_day"
    with_a_form = {name for name, source in templates().items() if 'method="post"' in source}
    assert with_a_form - shown == OUT_OF_REACH, "add a page with this form to pages_of_a_day"
    assert len(done) > 80


def test_a_page_without_the_protection_is_found_out(visit, organiser, event):
    page = visit("/", PHONE, organiser)
    page.route("**/taps.js", lambda route: route.abort())
    finger = Finger(page)
    page.goto("/manage/test-cup/")
    index = finger.page.evaluate(BUTTONS)[0]["index"]
    assert len(finger.tap_again_and_again(index)) > 1


def test_no_template_sends_a_form_past_the_protection():
    sources = templates()
    past_it = re.compile(r'hx-(post|put|patch|delete|boost)|formmethod|method=(?!"(post|get|dialog)")|<input.*"submit"')
    assert [name for name, source in sources.items() if past_it.search(source)] == []
    on_their_own = {name for name, source in sources.items() if "<html" in source} - {"base.html"}
    assert on_their_own == {"503.html", "tournaments/sharing/web_page.html"}
    assert [name for name in on_their_own if "<form" in sources[name]] == []
