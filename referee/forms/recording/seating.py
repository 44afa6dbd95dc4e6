"""Who sits where, in which colour, and who deals."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from games.engine import Rules
from games.seating import COLOURS, Seating


class SeatingForm(forms.Form):
    revision = forms.IntegerField(min_value=0, widget=forms.HiddenInput)

    def __init__(self, data: Any, rules: Rules, seating: Seating, dealer: str, revision: int, viewer: str) -> None:
        super().__init__(data, initial={"revision": revision, "dealer": dealer, "viewer": viewer})
        self.rules = rules
        for seat in rules.letters:
            side = [(seating.names[each], seating.names[each]) for each in rules.side_of(seat)]
            label = _("Player at %(seat)s") % {"seat": seat}
            self.fields[f"name_{seat}"] = forms.ChoiceField(label=label, choices=side, initial=seating.names[seat])
            label = _("Colour of %(seat)s") % {"seat": seat}
            colours = list(COLOURS.items())
            self.fields[f"colour_{seat}"] = forms.ChoiceField(
                label=label, choices=colours, initial=seating.colours[seat]
            )
        seats = [(seat, f"{seat}: {seating.names[seat]}") for seat in rules.letters]
        self.fields["dealer"] = forms.ChoiceField(label=_("Who deals first?"), choices=seats)
        self.fields["viewer"] = forms.ChoiceField(
            label=_("Next to whom do you sit?"), help_text=_("The board is turned that way."), choices=seats
        )

    def rows(self) -> list[tuple[str, forms.BoundField, forms.BoundField]]:
        return [(seat, self[f"name_{seat}"], self[f"colour_{seat}"]) for seat in self.rules.letters]

    def seating(self) -> Seating:
        names = {seat: self.cleaned_data[f"name_{seat}"] for seat in self.rules.letters}
        return Seating(names, {seat: self.cleaned_data[f"colour_{seat}"] for seat in self.rules.letters})
