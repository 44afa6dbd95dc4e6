"""Puts the values of an audit entry in the reader's words."""

from contextlib import suppress
from decimal import Decimal
from typing import Any

from django.apps import apps
from django.core.exceptions import FieldDoesNotExist
from django.db.models import Field
from django.utils.dateparse import parse_date, parse_datetime
from django.utils.formats import date_format
from django.utils.functional import Promise
from django.utils.text import capfirst
from django.utils.timezone import localtime
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine import PRESETS, describe_preset, option_questions
from games.language import language
from tournaments.domain.results.slips import describe
from tournaments.formatting import figure, money, translated
from tournaments.forms.events.scoring import ScoringForm
from tournaments.models import AuditEntry, Entry, Event, Stage
from tournaments.pairing import FORMATS
from tournaments.ranking import BYES, TIE_BREAKS, Slip
from tournaments.text import Invalid

# The keys that no field or question names.
TITLES = {
    "archived": _("Archived"),
    "byes": _("Bye"),
    "case": _("Case"),
    "categories": _("Categories"),
    "choices": _("Choices"),
    "count": _("How many"),
    "entered_points": _("Points are entered as they are"),
    "entries": _("Entries"),
    "entry": _("Number"),
    "first": _("First table"),
    "first_round": _("From round"),
    "from": _("From"),
    "group": _("Recipients"),
    "given_place": _("Place"),
    "image": _("Image"),
    "jury_reason": _("What the jury says"),
    "kind": _("Decision"),
    "last": _("Last table"),
    "last_round": _("Up to and including round"),
    "link": _("Website"),
    "logs": _("Move logs"),
    "minutes": _("Minutes"),
    "name": _("Name"),
    "no_show_pawns": _("Pawns after a no-show"),
    "offence": _("Offence"),
    "photo": _("Photo"),
    "player": _("Player"),
    "players": _("Players"),
    "points": _("Points"),
    "prize_scores": _("Totals that win a prize"),
    "reference": _("Payment reference"),
    "question": _("Question"),
    "required": _("Required"),
    "revision": _("Version"),
    "role": _("Role"),
    "round": _("Round"),
    "rules": _("Game"),
    "ruling": _("Ruling"),
    "scoring": _("Scoring"),
    "seats": _("Players at a table"),
    "seed": _("Random seed"),
    "standings_held": _("Standings held"),
    "step": _("Prize number"),
    "tables": _("Tables"),
    "tie_breaks": _("Tie-breaks"),
    "time": _("Time"),
    "title": _("What happens"),
}
LISTS_OF_TABLES = ("Drawn while results were missing", "Finished while results were missing")


def before_and_after(entry: AuditEntry, event: Event) -> tuple[str, str]:
    if entry.action in LISTS_OF_TABLES:
        tables = (gettext("round %(round)s, table %(table)s") % {"round": at[0], "table": at[1]} for at in entry.after)
        return "", "; ".join(tables)
    before, after = _what_differs(entry.before, entry.after)
    return in_words(before, event), in_words(after, event)


def _what_differs(before: Any, after: Any) -> tuple[Any, Any]:
    """Leaves out the named values that are the same in both, at any depth. A slip stays whole."""
    if isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        pairs = [_what_differs(*pair) for pair in zip(before, after, strict=True)]
        return [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    if not (isinstance(before, dict) and isinstance(after, dict)) or _as_slip(before) or before.keys() != after.keys():
        return before, after
    changed = {name: _what_differs(before[name], after[name]) for name in before if before[name] != after[name]}
    return {name: pair[0] for name, pair in changed.items()}, {name: pair[1] for name, pair in changed.items()}


def _as_slip(value: dict[str, Any]) -> Slip | None:
    try:
        return Slip.from_json(value) if "ended" in value else None
    except Invalid:
        return None


def in_words(value: Any, event: Event, name: str = "") -> str:
    if isinstance(value, dict):
        if slip := _as_slip(value):
            return describe(slip)
        parts = (f"{title(key, event) or key}: {in_words(part, event, key) or '–'}" for key, part in value.items())
        return "; ".join(parts)
    if isinstance(value, list):
        words = ((in_words(part, event, name), isinstance(part, dict | list)) for part in value)
        return ", ".join(f"({text or '–'})" if is_nested else text for text, is_nested in words)
    if isinstance(value, bool):
        return str(_("yes") if value else _("no"))
    if isinstance(value, float):
        return figure(value)
    return "" if value is None else _value_in_words(name, str(value), event)


def title(name: str, event: Event) -> str:
    """What a key is called on the pages. Empty if it has no name there."""
    if name in TITLES:
        return str(TITLES[name])
    if name in ScoringForm.base_fields:
        return str(ScoringForm.base_fields[name].label)
    for model in (Event, Entry, Stage):
        with suppress(FieldDoesNotExist):
            label = getattr(model._meta.get_field(name), "verbose_name", None)
            if isinstance(label, Promise):
                return capfirst(str(label))
    question = _option(name, event)
    return question.question.rstrip("?") if question else ""


def _option(name: str, event: Event) -> Any:
    """The question for a game rule. The event may since have changed to a game that lacks it."""
    found = (option_questions(preset, language()).get(name) for preset in (event.rules_preset, *PRESETS))
    return next(filter(None, found), None)


def _value_in_words(name: str, value: str, event: Event) -> str:
    if name == "rules" and value in PRESETS:
        return describe_preset(value, language()).name
    if name == "format" and value in FORMATS:
        return translated(FORMATS[value].title)
    if known := {"bye": BYES, "tie_breaks": TIE_BREAKS}.get(name, {}).get(value):
        return translated(known)
    if name == "entry_fee":
        return money(Decimal(value), event.currency)
    if name in ("date", "payment_deadline") and (date := parse_date(value)):
        return date_format(date)
    if name in ("registration_opens", "registration_closes") and (moment := parse_datetime(value)):
        return date_format(localtime(moment), "DATETIME_FORMAT")
    if question := _option(name, event):
        return str(question.answers.get(value, value))
    fields = (field for model in apps.get_models() for field in model._meta.get_fields() if field.name == name)
    labels = (dict(field.flatchoices).get(value) for field in fields if isinstance(field, Field))
    return str(next(filter(None, labels), value))
