"""Drives the pages in Chromium."""

import os
import shutil
from http import HTTPStatus

import pytest
from django.conf import settings
from django.db import connections
from django.test import Client

PHONE = {"width": 360, "height": 740}
LAPTOP = {"width": 1280, "height": 800}
PROJECTOR = {"width": 1920, "height": 1080}

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="module")
def browser(django_db_setup):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("needs Chromium: there is no `chromium` on PATH")
    from playwright.sync_api import sync_playwright

    # Playwright keeps an event loop in this thread, which Django would take for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setitem(os.environ, "DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)
        connections.close_all()


@pytest.fixture
def site(live_server, transactional_db):
    """The server that `visit` goes to. This one holds no streams, so its pages poll."""
    return live_server


@pytest.fixture
def visit(browser, site, database):
    """Opens a path on a device of its own. A script error, a breach of the CSP or a foreign request fails the test."""
    contexts, faults = [], []

    def note_breach(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def note_foreign(request):
        if not request.url.startswith((site.url, "data:", "blob:")):
            faults.append(f"asked another host for {request.url}")

    def note_error(response):
        if response.status >= 500 and response.status != HTTPStatus.INSUFFICIENT_STORAGE:
            faults.append(f"500 at {response.url}")

    def open_page(path, size=LAPTOP, account=None, language="en"):
        context = browser.new_context(viewport=size, locale=language, base_url=site.url, has_touch=size is PHONE)
        contexts.append(context)
        context.set_default_timeout(20_000)
        if account:
            name = settings.SESSION_COOKIE_NAME
            context.add_cookies([{"name": name, "value": session_of(account), "url": site.url}])
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", note_breach)
        page.on("request", note_foreign)
        page.on("response", note_error)
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def session_of(account):
    """The value of a session cookie with which the account is signed in."""
    client = Client()
    client.force_login(account)
    return client.cookies[settings.SESSION_COOKIE_NAME].value


def wake(phone):
    """As when a phone comes out of a pocket: it asks at once, rather than at its next poll."""
    phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def slow_down(page, ms=400):
    """Delays every answer, as a busy Wi-Fi does."""
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    conditions = {"offline": False, "latency": ms, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", conditions)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    page.wait_for_load_state("domcontentloaded")


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()
    page.wait_for_load_state("domcontentloaded")


def assert_usable(page):
    """Nothing scrolls sideways, and axe finds nothing serious."""
    from axe_playwright_python.sync_playwright import Axe

    overflow = page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")
    assert overflow <= 0, f"{page.url} scrolls sideways by {overflow} px"
    serious = [
        (violation["id"], violation["nodes"][0]["html"])
        for violation in Axe().run(page).response["violations"]
        if violation["impact"] in ("serious", "critical")
    ]
    assert serious == [], page.url
