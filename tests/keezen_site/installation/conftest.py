import pytest

from tournaments.domain.accounts.operators import appoint


@pytest.fixture(autouse=True)
def own_data_folder(settings, tmp_path):
    settings.DATA_FOLDER = tmp_path / "data"
    settings.DATA_FOLDER.mkdir()


@pytest.fixture
def organiser(organiser):
    """Anna runs this installation."""
    appoint(organiser)
    organiser.refresh_from_db()
    return organiser
