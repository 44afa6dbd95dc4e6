"""Why a table or a bye is unusual, in a form that can be stored and translated later."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from tournaments.text import Sentence, gettext_noop

# Codes and the names of their values are stored with rounds: add to them, never rename them.
TEMPLATES = {
    "rematch": gettext_noop("Numbers %(first)s and %(second)s have played each other before."),
    "repeated-partner": gettext_noop("Numbers %(first)s and %(second)s have been partners before."),
    "shared-table": gettext_noop("Numbers %(first)s and %(second)s have shared a table before."),
    "keep-apart": gettext_noop("Numbers %(first)s and %(second)s meet although both belong to %(group)s."),
    "points-gap": gettext_noop("Numbers %(first)s and %(second)s are far apart in points (a gap of %(gap)s)."),
    "fixed-table": gettext_noop("Number %(entry)s always sits at this table."),
    "fixed-table-clash": gettext_noop("Number %(entry)s needs table %(table)s, but so does number %(other)s."),
    "fixed-table-missed": gettext_noop("Number %(entry)s needs table %(table)s, but is seated here."),
    "smaller-table": gettext_noop("This table has %(sides)s sides instead of %(full)s."),
    "no-partner": gettext_noop("Number %(entry)s plays without a partner."),
    "across-groups": gettext_noop("This table has entries from different groups."),
    "off-bracket": gettext_noop("The bracket does not put number %(entry)s at this table."),
    "off-bracket-bye": gettext_noop("The bracket does not give number %(entry)s a bye."),
    "second-bye": gettext_noop("Number %(entry)s has had a bye before."),
    "no-opponent": gettext_noop("The schedule has no opponent for number %(entry)s in this round."),
    "seeded-bye": gettext_noop("Number %(entry)s is seeded and goes on without playing."),
    "walk-over": gettext_noop("Number %(entry)s has a walk-over: there is no opponent left to beat."),
}


@dataclass(frozen=True)
class Note:
    code: str
    values: Mapping[str, int | str] = field(default_factory=dict, hash=False)

    def sentence(self) -> Sentence:
        return Sentence(TEMPLATES[self.code], **self.values)

    def as_json(self) -> dict[str, Any]:
        return {"code": self.code, "values": dict(self.values)}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Note":
        return cls(stored["code"], dict(stored["values"]))
