import pytest

from tests.helpers import FOUR_TABLES, start_round
from tournaments.domain.events.settings import update_event


@pytest.fixture
def tables(event):
    """Those of round 1, in an event whose games the public may replay. At the first, team 1 has seats A and C."""
    update_event(event, "tester", public_replays=True)
    return list(start_round(event, FOUR_TABLES).tables.with_details())
