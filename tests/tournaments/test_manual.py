import doctest

from tests.services import ROOT


def test_the_examples_in_the_manual_run():
    result = doctest.testfile(str(ROOT / "docs" / "tournament-library.md"), module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed
