import pytest

from tests.helpers import BY, FOUR_TABLES, enter, make_event, start_round
from tournaments.domain.entries.entries import update_entry
from tournaments.domain.events.lifecycle import finish_event
from tournaments.domain.sharing.documents import forget_files

ODD_NAME = "<b>#Vet</b> *é* $x$"


@pytest.fixture(autouse=True)
def no_files_of_other_tests():
    forget_files()


@pytest.fixture
def evening(organiser):
    """Finished after one round. Teams 1, 3, 5 and 7 won, parted by pawn difference, and team 2 is last."""
    stages = [{"format": "random", "rounds": 1}]
    event = make_event(organiser, 8, "village", "Dorpsavond", {"stages": stages}, location="De Pion")
    update_entry(event.entries.get(number=1), BY, name=ODD_NAME)
    for table, lost in zip(start_round(event, FOUR_TABLES).tables.with_details(), (1, 3, 5, 7), strict=True):
        enter(table, 8, lost)
    finish_event(event, BY)
    event.refresh_from_db()
    return event
