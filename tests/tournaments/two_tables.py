"""An event with one round under way. Import the fixtures that a test file needs."""

import pytest

from tests.helpers import make_event, start_round
from tournaments.ranking import Slip

WON = Slip("won", {1: 8, 2: 6})
LOST = Slip("won", {1: 6, 2: 8})


@pytest.fixture
def event(organiser):
    return make_event(organiser, entries=4)


@pytest.fixture
def table(event):
    return start_round(event, [[[1], [2]], [[3], [4]]]).tables.first()


def team(event, number):
    return event.entries.get(number=number)
