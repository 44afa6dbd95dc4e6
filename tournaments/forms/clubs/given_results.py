"""Correcting the results of an event that has results only."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.domain.clubs.given_results import has_places, result_of
from tournaments.entry_lists.cells import Unclear
from tournaments.formatting import figure, translated
from tournaments.models import Entry, Event
from tournaments.score_sheets import Result, figures


class PointsField(forms.Field):
    """Takes what a cell of the spreadsheet may hold."""

    def to_python(self, value: Any) -> Decimal | None:
        try:
            return figures.points(str(value or "").strip())
        except Unclear as unclear:
            raise forms.ValidationError(translated(unclear.cause)) from None


def _result_fields(event: Event, with_places: bool, *, required: bool) -> dict[str, forms.Field]:
    fields: dict[str, forms.Field] = {}
    if with_places:
        fields["place"] = forms.IntegerField(label=_("Place"), min_value=1, max_value=limits.ENTRIES, required=required)
    if not event.places_only:
        fields["points"] = PointsField(label=_("Points"), required=required)
    return fields


class CorrectionsForm(forms.Form):
    """A row for each of these entries. One that is emptied was absent."""

    def __init__(self, event: Event, entries: Sequence[Entry], data: Any) -> None:
        super().__init__(data)
        self.entries = entries
        with_places = has_places(event)
        self.headings = {
            name: field.label for name, field in _result_fields(event, with_places, required=False).items()
        }
        for entry in entries:
            stored = {"place": entry.given_place, "points": figure(float(entry.given_points or 0))}
            for name, field in _result_fields(event, with_places, required=False).items():
                field.initial = stored[name]
                field.widget.attrs["aria-label"] = f"{field.label}: {entry.name}"
                self.fields[f"{name}_{entry.number}"] = field

    @property
    def rows(self) -> list[tuple[Entry, list[forms.BoundField]]]:
        return [(entry, [self[f"{name}_{entry.number}"] for name in self.headings]) for entry in self.entries]

    def corrections(self) -> dict[int, Result | None]:
        """Only of the rows that the page had: somebody may have been added since."""
        typed = {
            entry: Result(*(self.cleaned_data.get(f"{name}_{entry.number}") for name in ("points", "place")))
            for entry in self.entries
            if all(f"{name}_{entry.number}" in self.data for name in self.headings)
        }
        return {
            entry.number: None if result == Result(None) else result
            for entry, result in typed.items()
            if result != result_of(entry)
        }


class LeftOutForm(forms.Form):
    """Somebody who was there, but is not in the results."""

    def __init__(self, event: Event, data: Any) -> None:
        super().__init__(data, prefix="new")
        labels = [_("Player 1"), _("Player 2")] if event.has_teams else [_("Name")]
        self.player_fields = [f"player_{position}" for position in range(len(labels))]
        for name, label in zip(self.player_fields, labels, strict=True):
            self.fields[name] = forms.CharField(label=label, max_length=limits.NAME_LENGTH)
        self.fields |= _result_fields(event, has_places(event), required=True)

    def names(self) -> list[str]:
        return [self.cleaned_data[name] for name in self.player_fields]

    def result(self) -> Result:
        return Result(self.cleaned_data.get("points"), self.cleaned_data.get("place"))
