"""Brings the rows of an older backup or event file to the present version.

A step works on plain rows, never on models, which will have moved on. It gets a file of one version and changes it
in place into one of the next. An event file has only some of the tables, so look one up with `get`:

    def from_1(tables: Tables) -> None:
        for row in tables.get("tournaments.event", []):
            row["venue"] = row.pop("location")

A column that the rows still lack afterwards gets its field's default, and a table that they lack is empty.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from datetime import datetime
from typing import Any

# The rows of each table by its label, such as `tournaments.entry`. A row has JSON values by the column's name.
Tables = dict[str, list[dict[str, Any]]]

# Raise this with any change to the stored models or their JSON, and add the step from the version before.
VERSION = 2


def from_1(tables: Tables) -> None:
    """The other new columns take defaults."""
    _note_who_contested(tables)


def _note_who_contested(tables: Tables) -> None:
    """Notes on each report who contested it, which only the audit trail had."""
    objections = defaultdict(list)
    for row in tables.get("tournaments.auditentry", []):
        if row["action"] == "Report contested" and re.fullmatch("#[0-9]+", row["who"]):
            objections[row["event_id"], row["round_number"], row["table_number"]].append(row)
    if not objections:
        return
    rounds = {row["id"]: (row["event_id"], row["number"]) for row in tables["tournaments.round"]}
    places = {row["id"]: (*rounds[row["round_id"]], row["number"]) for row in tables["tournaments.table"]}
    for report in tables["tournaments.report"]:
        since = datetime.fromisoformat(report["at"])
        against = [
            row
            for row in objections[places[report["table_id"]]]
            if row["before"] == report["slip"] and datetime.fromisoformat(row["at"]) >= since
        ]
        report["contested_by"] = sorted({int(row["who"][1:]) for row in against})


# By the version that each starts from. A released step never changes.
STEPS: dict[int, Callable[[Tables], None]] = {1: from_1}


class BadRows(Exception):
    """A step could not read the rows, whose values have not been checked yet."""


def upgrade(tables: Tables, version: int) -> None:
    for start in range(version, VERSION):
        try:
            STEPS[start](tables)
        except (LookupError, TypeError, ValueError) as error:
            raise BadRows from error
