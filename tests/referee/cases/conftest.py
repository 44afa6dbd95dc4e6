import pytest

from referee.domain.logs.logs import upload_log
from tests.helpers import BY
from tests.referee.cases.tables import OPENING, dispute, first_table


@pytest.fixture
def table(event):
    return first_table(event)


@pytest.fixture
def logged(table):
    upload_log(table, BY, OPENING)
    return table


@pytest.fixture
def case(table):
    return dispute(table)
