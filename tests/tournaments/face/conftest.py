import pytest

from tests.helpers import start_round
from tests.tournaments.face.faces import give_face


@pytest.fixture
def dressed(event):
    """The event with a logo and two sponsors, in its first round."""
    give_face(event)
    start_round(event)
    return event
