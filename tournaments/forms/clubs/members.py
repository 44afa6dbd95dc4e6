"""Ticking members, and suggesting their names."""

import re
from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.domain.clubs.members import LineUp, suggested_names
from tournaments.models import Event

_KEY = re.compile(r"[0-9]{1,15}(-[0-9]{1,15})?")


def suggest_names(event: Event, fields: Iterable[forms.Field]) -> list[str]:
    """Has these fields suggest the members' names. Give the result to `clubs/known_names.html` as `known_names`."""
    names = suggested_names(event)
    for field in fields if names else ():
        field.widget.attrs |= {"list": "known-names", "autocomplete": "off"}
    return names


class TicksForm(forms.Form):
    """`was` has the ticks that the page showed, so that only those are taken away that its user took away."""

    was = forms.CharField(required=False)
    by_lot = forms.BooleanField(label=_("Draw the partners by lot, if I tick more than two"), required=False)

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.ticked: list[str] = data.getlist("plays") if data is not None else []

    def coming(self) -> list[LineUp]:
        was = set(self.cleaned_data["was"].split())
        return _line_ups(key for key in self.ticked if key not in was)

    def not_coming(self) -> list[LineUp]:
        return _line_ups(set(self.cleaned_data["was"].split()).difference(self.ticked))


def _line_ups(keys: Iterable[str]) -> list[LineUp]:
    return [tuple(map(int, key.split("-"))) for key in keys if _KEY.fullmatch(key)]
