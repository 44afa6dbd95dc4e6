import pytest

from tests.referee.cases.tables import first_table


@pytest.fixture(autouse=True)
def folder(settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    return tmp_path


@pytest.fixture
def table(event):
    return first_table(event)
