"""The check of the translations fails for each kind of fault."""

import runpy
from pathlib import Path

import polib
import pytest

tool = runpy.run_path(str(Path(__file__).with_name("translations.py")))


@pytest.mark.parametrize(
    ("dutch", "afterwards", "found"),
    [
        ("Ronde %(number)s", "", []),
        ("", "", ["No Dutch"]),
        ("Ronde %(nummer)s", "", ["Other placeholders"]),
        ("Ronde %(number)s", "reword", ["No Dutch", "No longer in the code"]),
        ("Ronde %(number)s", "edit", ["django.mo does not match"]),
    ],
)
def test_the_check_names_the_fault(tmp_path, dutch, afterwards, found):
    def translate(text):
        catalogue = polib.pofile(str(tmp_path / tool["CATALOGUE"]))
        catalogue[0].msgstr = text
        catalogue.save()

    source = tmp_path / "tournaments" / "views.py"
    source.parent.mkdir()
    source.write_text('_("Round %(number)s")\n', encoding="utf-8")
    tool["update"](tmp_path)
    translate(dutch)
    tool["update"](tmp_path)
    if afterwards == "reword":
        source.write_text('_("Table")\n', encoding="utf-8")
    if afterwards == "edit":
        translate("Speelronde %(number)s")

    for problem, start in zip(tool["problems"](tmp_path), found, strict=True):
        assert problem.startswith(start)
