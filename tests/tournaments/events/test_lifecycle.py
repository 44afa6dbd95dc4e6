import pytest

from tests.helpers import BY
from tests.tournaments.two_tables import WON, event, table, team  # noqa: F401
from tournaments.domain.entries.entries import delete_entry
from tournaments.domain.errors import Conflict
from tournaments.domain.events.lifecycle import delete_event, finish_event
from tournaments.domain.results.results import record_result
from tournaments.models import Event, Player


def test_finishing_names_the_table_that_is_still_out(event, table):
    record_result(table, BY, WON)
    with pytest.raises(Conflict, match="round 1, table 2"):
        finish_event(event, BY)
    finish_event(event, BY, anyway=True)
    assert event.audit.filter(action="Finished while results were missing").exists()


def test_what_has_results_is_not_deleted(event, table):
    record_result(table, BY, WON)
    with pytest.raises(Conflict, match="Withdraw"):
        delete_entry(team(event, 1), BY)
    with pytest.raises(Conflict, match="Archive"):
        delete_event(event, BY)


def test_an_event_without_results_goes_with_its_players(event, table):
    delete_event(event, BY)
    assert not Event.objects.exists()
    assert not Player.objects.exists()
