"""Keeps the Dutch catalogue complete. Needs gettext.

`update` adds the code's new texts to it, drops those that are gone, and compiles it.
`check` fails unless every text has Dutch with the same placeholders, and the compiled file matches.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import polib

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ("keezen_site", "games", "tournaments", "referee", "templates")
CATALOGUE = Path("keezen_site/locale/nl/LC_MESSAGES/django.po")
# The engine has no Django, and carries both languages itself.
NOT_SEARCHED = shutil.ignore_patterns("locale", "static", "__pycache__", "engine")
PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[-#0-9.]*[a-z%]|%|\{\w*\}|</?\w+")
HEADER = {
    "Project-Id-Version": "Keezen",
    "Language": "nl",
    "MIME-Version": "1.0",
    "Content-Type": "text/plain; charset=UTF-8",
    "Content-Transfer-Encoding": "8bit",
    "Plural-Forms": "nplurals=2; plural=(n != 1);",
}

Key = tuple[str, str, str]


def key(entry: polib.POEntry) -> Key:
    return entry.msgctxt or "", entry.msgid, entry.msgid_plural


def dutch(entry: polib.POEntry) -> list[str]:
    return [entry.msgstr_plural.get(form, "") for form in (0, 1)] if entry.msgid_plural else [entry.msgstr]


def texts_in_code(root: Path) -> polib.POFile:
    """Extracted from a copy, because makemessages writes beside the templates that it reads."""
    with tempfile.TemporaryDirectory() as copy:
        for name in SOURCES:
            if (root / name).is_dir():
                shutil.copytree(root / name, Path(copy, name), ignore=NOT_SEARCHED)
        Path(copy, "locale").mkdir()
        environment = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
        command = [sys.executable, "-m", "django", "makemessages", "--locale=nl", "--add-location=file", "-v0"]
        subprocess.run(command, cwd=copy, env=environment, check=True)
        return polib.pofile(str(Path(copy, "locale/nl/LC_MESSAGES/django.po")))


def read_catalogue(root: Path) -> polib.POFile:
    return polib.pofile(str(root / CATALOGUE), encoding="utf-8") if (root / CATALOGUE).exists() else polib.POFile()


def update(root: Path) -> None:
    known = {key(entry): entry for entry in read_catalogue(root)}
    catalogue = polib.POFile(wrapwidth=120)
    catalogue.metadata = HEADER
    for entry in texts_in_code(root):
        if old := known.get(key(entry)):
            entry.msgstr, entry.msgstr_plural, entry.fuzzy = old.msgstr, old.msgstr_plural, old.fuzzy
        catalogue.append(entry)
    (root / CATALOGUE).parent.mkdir(parents=True, exist_ok=True)
    catalogue.save(str(root / CATALOGUE))
    catalogue.save_as_mofile(str(root / CATALOGUE.with_suffix(".mo")))


def problems(root: Path) -> Iterator[str]:
    catalogue = read_catalogue(root)
    known = {key(entry): entry for entry in catalogue if not entry.obsolete}
    wanted = [key(entry) for entry in texts_in_code(root)]
    for text in wanted:
        entry = known.get(text)
        if entry is None or entry.fuzzy or not all(dutch(entry)):
            yield f"No Dutch: {text[1]!r}"
        elif not keeps_placeholders(entry):
            yield f"Other placeholders in Dutch: {text[1]!r}"
    for entry in catalogue:
        if entry.obsolete or key(entry) not in wanted:
            yield f"No longer in the code: {entry.msgid!r}"

    compiled = root / CATALOGUE.with_suffix(".mo")
    if not compiled.exists() or compiled.read_bytes() != catalogue.to_binary():
        yield f"{compiled.name} does not match {CATALOGUE.name}."


def keeps_placeholders(entry: polib.POEntry) -> bool:
    def placeholders(text: str) -> set[str]:
        return set(PLACEHOLDER.findall(text))

    if not entry.msgid_plural:
        return placeholders(entry.msgstr) == placeholders(entry.msgid)
    one, many = map(placeholders, dutch(entry))
    # Either language may write "one" in words.
    shared = placeholders(entry.msgid) & placeholders(entry.msgid_plural)
    either = placeholders(entry.msgid) | placeholders(entry.msgid_plural)
    return many == placeholders(entry.msgid_plural) and shared <= one <= either


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("action", choices=["update", "check"])
    if parser.parse_args().action == "update":
        update(ROOT)
    found = list(problems(ROOT))
    print("\n".join(found) or "Every text has its Dutch.")
    if found:
        print(f"Write the Dutch in {CATALOGUE}, and run `python .ci/translations.py update`.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
