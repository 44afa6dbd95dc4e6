import os

import pytest
from django.core.cache import cache
from django.test import Client
from django.utils import translation
from rest_framework.authtoken.models import Token
from rest_framework.test import APIClient

from tests.browser import browser, visit  # noqa: F401
from tests.helpers import make_event, make_organiser


@pytest.fixture
def database(transactional_db):
    """Really commits, so that the tasks that follow an action run."""
    cache.clear()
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
