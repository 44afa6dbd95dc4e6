"""Changing a draw by hand."""

import re
from itertools import islice
from typing import Any

from django import forms
from django.utils.html import escape
from django.utils.translation import gettext_lazy as _

from tournaments import limits, pairing
from tournaments.forms.fields import check_list_length
from tournaments.models import Event, Stage

NUMBERS = re.compile(r"(?:[0-9]{1,6}(?![0-9])|[-–+&,;:/\s])*")


class SwapForm(forms.Form):
    first = forms.IntegerField(label=_("Swap number"), min_value=1, max_value=limits.ENTRY_NUMBER)
    second = forms.IntegerField(label=_("with number"), min_value=1, max_value=limits.ENTRY_NUMBER)


class HandPairingForm(forms.Form):
    tables = forms.CharField(label=_("Tables"), widget=forms.Textarea({"rows": 12}))
    byes = forms.CharField(label=_("Byes"), required=False, help_text=_("Those left over get a bye by themselves."))

    def __init__(self, event: Event, draft: pairing.Draw | None, data: Any = None) -> None:
        initial = {}
        if draft:
            lines = (" - ".join(" + ".join(map(str, side)) for side in table.sides) for table in draft.tables)
            initial = {"tables": "\n".join(lines), "byes": " ".join(map(str, draft.byes))}
        super().__init__(data, initial=initial)
        self.entries_per_side = event.entries_per_side
        example = "12 - 7" if self.entries_per_side == 1 else "12 + 3 - 7 + 20"
        message = _("One table a line, by number, such as %(example)s. The side named first deals first.")
        self.fields["tables"].help_text = message % {"example": example}

    def clean_tables(self) -> list[list[list[int]]]:
        tables = []
        for line in filter(str.strip, check_list_length(self.cleaned_data["tables"], limits.ENTRIES).splitlines()):
            numbers = iter(_numbers(line))
            tables.append([[first, *islice(numbers, self.entries_per_side - 1)] for first in numbers])
        return tables

    def clean_byes(self) -> list[int]:
        return _numbers(self.cleaned_data["byes"])


class GroupsForm(forms.Form):
    """A choice of group for each entry in `planned`."""

    def __init__(self, stage: Stage, planned: list[list[int]], data: Any = None) -> None:
        super().__init__(data)
        self.count = len(planned)
        group_of = {entry: group for group, members in enumerate(planned, 1) for entry in members}
        choices = [
            (group, _("Group %(name)s") % {"name": pairing.group_name(group)}) for group in range(1, self.count + 1)
        ]
        for entry in stage.event.entries.all():
            if entry.number in group_of:
                # Not required: one that entered after the page was opened joins the smallest group.
                self.fields[str(entry.number)] = forms.TypedChoiceField(
                    label=str(entry),
                    help_text=escape(entry.keep_apart),
                    choices=choices,
                    coerce=int,
                    initial=group_of[entry.number],
                    required=False,
                )

    def groups(self) -> list[list[int]]:
        chosen = self.cleaned_data
        return [[int(entry) for entry in chosen if chosen[entry] == group] for group in range(1, self.count + 1)]


class EntryNumbersField(forms.Field):
    """The values of several checkboxes or hidden inputs with one name."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[int]:
        return _numbers(" ".join(value or ()))


class QualifiersChoiceForm(forms.Form):
    stage = forms.IntegerField(min_value=2, max_value=limits.STAGES)
    action = forms.ChoiceField(choices=[(name, name) for name in ("settle", "keep", "redraw")])
    through = EntryNumbersField(required=False)
    seen = EntryNumbersField(required=False)
    draw = forms.IntegerField(required=False)


class LeaverForm(forms.Form):
    entry = forms.IntegerField(min_value=1, max_value=limits.ENTRY_NUMBER)
    annul = forms.BooleanField(required=False)


def _numbers(line: str) -> list[int]:
    if not NUMBERS.fullmatch(check_list_length(line, limits.ENTRIES)):
        raise forms.ValidationError(_("“%(line).60s” is not a list of numbers.") % {"line": line})
    return [int(number) for number in re.findall("[0-9]+", line)]
