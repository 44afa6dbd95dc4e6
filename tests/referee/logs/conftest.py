import pytest

from tests.helpers import start_round


@pytest.fixture
def table(event):
    """Table 1 of round 1: team 1 has seats A and C, team 2 has B and D."""
    return start_round(event, [[[1], [2]], [[3], [4]], [[5], [6]], [[7], [8]]]).tables.get(number=1)
