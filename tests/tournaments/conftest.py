import datetime

import pytest
from django.utils import timezone

from tests.helpers import make_event
from tests.tournaments.club import Club


@pytest.fixture
def open_event(organiser):
    """Takes registrations for two places."""
    opens = timezone.now() - datetime.timedelta(hours=1)
    return make_event(organiser, entries=0, registration_opens=opens, capacity=2, entry_fee=12)


@pytest.fixture
def mail_server(settings, mailoutbox, monkeypatch):
    # Nothing catches up here, so one turn must be enough on any computer.
    monkeypatch.setattr("tournaments.domain.registration.mail.SECONDS_OF_A_TURN", 600)
    settings.MAIL_IS_SET_UP = True
    return mailoutbox


@pytest.fixture
def club(organiser):
    return Club(organiser)
