"""Dutch has one word for one thing. The glossary is in docs/development.md."""

import ast
import datetime
import re

import pytest
from django.template import Context, Template
from django.utils import translation

from tests.services import ROOT

GUIDE = ROOT / "docs/handleiding.md"
WINDOWS_SAYS = "Uw pc wordt beschermd"
BANNED = re.compile(
    r"koppel(?:s?\b|naam|kaart)|potje|zettenlijst|zakscheidsrechter|tegenpartij|regelblad|publice"
    r"|\b(?:u|uw|(?:in)?geloot|inloten|aanmeld\w*|aangemeld|afgerond|afronden|bijhouden|bijgehouden|schrijver"
    r"|verslag|wedstrijd|vakjes?|vrije ronde)\b",
    re.IGNORECASE,
)


def read_catalogue():
    """Each English text with its Dutch. Of a plural, the forms are joined."""
    catalogue = (ROOT / "keezen_site/locale/nl/LC_MESSAGES/django.po").read_text(encoding="utf-8")

    def field(name, entry):
        strings = re.findall(rf'^{name}\S* ((?:".*"\n?)+)', entry, re.MULTILINE)
        return " ".join(ast.literal_eval(f"({each})") for each in strings)

    return [(field("msgid", entry), field("msgstr", entry)) for entry in catalogue.split("\n\n")]


TEXTS = read_catalogue()


def test_the_catalogue_uses_no_banned_word():
    assert ("Pocket referee", "Regelhulp") in TEXTS
    assert [dutch for _, dutch in TEXTS if BANNED.search(dutch)] == []


@pytest.mark.parametrize(
    "files",
    [
        "games/engine/*.py",
        "games/engine/*.toml",
        "games/cli.py",
        "docs/handleiding.md",
        "*.bat",
        "*.command",
        "bundle/files/*",
    ],
)
def test_dutch_outside_the_catalogue_uses_no_banned_word(files):
    text = "\n".join(path.read_text(encoding="utf-8") for path in ROOT.glob(files))
    assert text
    assert BANNED.findall(text.replace(WINDOWS_SAYS, "")) == []


@pytest.mark.parametrize(
    ("english", "dutch"),
    [
        (r"check(ed)?[- ]in\b", r"ontvangst|aanwezig"),
        (r"\bdraw (again|round|without)|\bthe draw\b", r"indel|ingedeeld|deel.* in\b|automatisch"),
        (r"publish", r"bekend"),
        (r"once you have a place|(with|wait for|gets) a place\b(?! in)", r"plek"),
        (r"\breported\b", r"doorge|gaf door"),
        (r"finish the event|event (is )?finished", r"afsluit|afgesloten"),
        (r"\bmove logs?\b", r"spelverslag"),
        (r"\brecord(ed|er|ing)\b", r"note"),
    ],
)
def test_an_english_word_always_gets_the_same_dutch(english, dutch):
    found = [text for source, text in TEXTS if re.search(english, source, re.IGNORECASE)]
    assert found
    assert [text for text in found if not re.search(dutch, text, re.IGNORECASE)] == []


def test_partij_is_a_game_and_never_a_side():
    sides = [dutch for english, dutch in TEXTS if re.search(r"(?i)\bsides?\b", english) and "game" not in english]
    assert sides
    assert [dutch for dutch in sides if "partij" in dutch.lower()] == []


def test_a_partner_is_a_maat():
    assert ("Partners", "Maten") in TEXTS
    assert [dutch for _, dutch in TEXTS if re.search(r"(?i)(?<!\()partner", dutch)] == []


def test_every_button_that_the_dutch_guide_names_exists():
    names = {" ".join(name.split()) for name in re.findall(r"\*\*([^*]+)\*\*", GUIDE.read_text(encoding="utf-8"))}
    assert len(names) > 20
    assert names - {dutch.replace("%(number)s", "1") for _, dutch in TEXTS} == set()


@pytest.mark.parametrize(("language", "written"), [("nl", "12 jun"), ("en", "12 Jun")])
def test_every_short_month_is_written_as_the_language_does(language, written):
    pages = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "templates").rglob("*.*"))
    filters = set(re.findall(r'\|date:(?:_\()?"j [Mb][^"]*"\)?', pages))
    context = Context({"moment": datetime.datetime(2026, 6, 12, 12, tzinfo=datetime.UTC)})
    with translation.override(language):
        dates = {Template(f"{{{{ moment{each} }}}}").render(context)[:6] for each in filters}
    assert dates == {written}
