import os

import pytest
from django.core.cache import caches
from django.db import connection
from django.test import Client
from django.utils import translation
from rest_framework.authtoken.models import Token
from rest_framework.test import APIClient

from keezen_site.receivers import snapshot_before_draw
from tests.browser import browser, site, visit  # noqa: F401
from tests.commits import emulate_commits
from tests.helpers import make_event, make_organiser
from tests.live import real_server  # noqa: F401
from tests.webkit import webkit, webkit_driver, webkit_environment  # noqa: F401
from tournaments.signals import before_draw

# A test gets the marker by using one of these fixtures.
MARKED_BY_FIXTURES = {
    "browser": {"browser", "webkit_environment"},
    "server": {"installation", "real_server", "postgres_url", "redis_url"},
}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        for marker, fixtures in MARKED_BY_FIXTURES.items():
            if fixtures.intersection(item.fixturenames):
                item.add_marker(marker)


@pytest.fixture(scope="session", autouse=True)
def no_snapshots_before_draws():
    """They would copy the test database hundreds of times. Tests with a real server do take them."""
    before_draw.disconnect(snapshot_before_draw)


@pytest.fixture
def database(db):
    """Is rolled back after the test, yet the tasks that follow an action run.

    A test with threads must really commit: mark it `django_db(transaction=True)`. One with a browser does so itself.
    """
    for cache in caches.all():
        cache.clear()
    with pytest.MonkeyPatch.context() as patch:
        if connection.in_atomic_block:
            emulate_commits(patch)
        yield
    translation.deactivate()


@pytest.fixture
def organiser(database):
    return make_organiser()


@pytest.fixture
def event(organiser):
    """An NK with teams 1 to 8 and no rounds."""
    return make_event(organiser)


@pytest.fixture
def signed_in(organiser):
    client = Client()
    client.force_login(organiser)
    return client


@pytest.fixture
def api(organiser):
    client = APIClient()
    client.credentials(HTTP_AUTHORIZATION=f"Token {Token.objects.create(user=organiser).key}")
    return client


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything, so there a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("KEEZEN_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"Skipping is not allowed here: {report.longrepr}"
    return report
