import pytest

from tests.seasons.club import Club


@pytest.fixture
def club(organiser):
    return Club(organiser)
