"""Before a real server, a call rings without polling, in both engines."""

import pytest
from django.urls import reverse

from referee.domain.cases.calls import call_referee
from tests.browser import PHONE
from tests.helpers import BY
from tests.referee.conduct.test_conduct_in_browser import LISTEN
from tests.test_streams_in_browser import NO_POLLS
from tests.webkit import Page


@pytest.fixture
def site(real_server):
    return real_server


def test_a_call_rings_in_chromium_and_in_webkit(visit, webkit_driver, real_server, organiser, event, table):
    chromium = visit(reverse("conduct", args=[event.slug]), PHONE, organiser)
    webkit = Page(webkit_driver, real_server.url)
    webkit.open(reverse("referee-queue", args=[event.slug]), PHONE, organiser)
    for page in (chromium, webkit):
        page.evaluate(NO_POLLS)
        page.evaluate(f"({LISTEN})()")
    chromium.get_by_role("heading", level=1).tap()
    chromium.wait_for_function("() => isTold() && KeezenSound.isAwake()")
    webkit.until(lambda: webkit.evaluate("isTold()"))
    call_referee(table, BY)
    chromium.wait_for_function("() => rung.tones === 4 && rung.buzzes === 1")
    # WebKit has no loudspeaker here, so its sound stays asleep.
    webkit.until(lambda: webkit.evaluate("rung.buzzes") == 1)
    webkit_driver.get("about:blank")
