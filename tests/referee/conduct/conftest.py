import pytest

from tests.referee.cases.tables import first_table


@pytest.fixture
def table(event):
    return first_table(event)
