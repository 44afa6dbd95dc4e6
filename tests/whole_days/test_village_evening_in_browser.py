import re

import pytest

from tests.services import installation  # noqa: F401
from tests.whole_days import village_evening


@pytest.fixture
def site(installation):
    """Keezen as its launcher starts it, on a computer that never had it."""
    installation.env["HOME"] = installation.env["USERPROFILE"] = str(installation.folder)
    server = installation.serve("--lan", "--open")
    server.wait_until_it_says("opened")
    return server


def test_from_the_first_start_to_a_shared_picture_and_a_restored_backup(installation, site, visit):
    village_evening.play(visit, re.search(r"opened (\S+)", site.output)[1], installation.folder)
