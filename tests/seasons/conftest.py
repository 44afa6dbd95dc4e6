import pytest

from tests.seasons.club import Club


@pytest.fixture
def club(organiser):
    return Club(organiser)


@pytest.fixture(autouse=True)
def until_listed(settings):
    settings.TASKS_AFTER_STANDINGS = ["tournaments.season_tasks.count_championships_of"]
