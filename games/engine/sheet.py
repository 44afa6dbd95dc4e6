"""A printable rule sheet, put together from exactly the options in use. Its sentences are in sheet.toml."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from .messages import Words
from .rules import Rules


class Section(NamedTuple):
    key: str  # aim, board, dealing, cards, moving, penalty or conduct
    heading: str
    sentences: list[str]


def rule_sheet(rules: Rules, language: str = "en") -> list[Section]:
    facts = rules.options | {"seats": str(rules.seats), "family": rules.family.name, "stuck": rules.when_stuck}
    numbers = {
        "seats": rules.seats,
        "pawns": rules.pawns,
        "track": len(rules.board.track),
        "sections": len(rules.board.sections),
        "section": rules.section,
        "pack": sum(rules.pack.values()),
    }
    sections = []
    for key, heading in _texts()["headings"].items():
        chosen = [entry for entry in _texts()[key] if _holds(entry.get("when", ""), facts)]
        sentences = [Words(entry["en"], entry["nl"]).pick(language).format_map(numbers) for entry in chosen]
        sections.append(Section(key, Words(**heading).pick(language), sentences))
    return sections


def _holds(conditions: str, facts: dict[str, str]) -> bool:
    pairs = (condition.split("=") for condition in conditions.split())
    return all(facts[name] in values.split("|") for name, values in pairs)


@cache
def _texts() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("sheet.toml").read_text(encoding="utf-8"))
