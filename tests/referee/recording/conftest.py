import pytest

from tests.referee.recording.tables import recorded_table


@pytest.fixture
def table(organiser):
    """Teams 1 and 2 at club rules, seated as drawn. D deals, so A leads."""
    return recorded_table(organiser)
