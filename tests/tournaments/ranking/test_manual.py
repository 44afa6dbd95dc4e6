import doctest

import pytest

from tests.services import ROOT


@pytest.mark.parametrize("page", ["scoring.md", "entry-lists.md"])
def test_the_example_in_the_manual_runs(page):
    result = doctest.testfile(str(ROOT / "docs" / page), module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed
