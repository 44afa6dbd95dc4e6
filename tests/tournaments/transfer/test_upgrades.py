import pytest

from tests.tournaments.transfer.files import file_of, upload, with_column
from tournaments.domain.errors import BadInput
from tournaments.domain.events.settings import update_event
from tournaments.models import Event
from tournaments.transfer import upgrades


def test_there_is_a_step_from_every_earlier_version():
    assert sorted(upgrades.STEPS) == list(range(1, upgrades.VERSION))


def renaming(old, new):
    def step(tables):
        for row in tables.get("tournaments.event", []):
            row[new] = row.pop(old)

    return step


@pytest.fixture
def older_file(event, monkeypatch):
    """It is two versions behind, and calls the event's location `village`."""
    update_event(event, "Anna", location="Grolloo")
    data, now = with_column(file_of(event), Event, "village", None, instead_of="location"), upgrades.VERSION
    update_event(event, "Anna", location="Elsewhere")
    monkeypatch.setattr(upgrades, "VERSION", now + 2)
    monkeypatch.setattr(upgrades, "STEPS", {now: renaming("village", "venue"), now + 1: renaming("venue", "location")})
    return data


def test_an_older_file_goes_through_each_step_in_turn(organiser, older_file):
    assert upload(organiser, older_file, replace=True).location == "Grolloo"


def test_a_file_of_the_present_version_goes_through_none(organiser, event, older_file):
    assert upload(organiser, file_of(event), replace=True).location == "Elsewhere"


def test_a_column_that_the_steps_leave_behind_is_refused_not_dropped(organiser, older_file):
    upgrades.STEPS[upgrades.VERSION - 1] = lambda tables: None
    with pytest.raises(BadInput, match=r"does not know: tournaments\.event\.venue"):
        upload(organiser, older_file, replace=True)


def test_a_column_that_a_file_lacks_gets_its_default(organiser, event, older_file):
    upgrades.STEPS[upgrades.VERSION - 1] = lambda tables: tables["tournaments.event"][0].pop("venue")
    assert upload(organiser, older_file, replace=True).location == ""
