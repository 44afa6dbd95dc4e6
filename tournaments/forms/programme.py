"""The form for an event's rooms, programme and gong."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.domain.rounds.schedule import planned_rounds
from tournaments.forms.rows import RowsField
from tournaments.models import Event


def _time(label: Any, *, required: bool = True) -> forms.TimeField:
    return forms.TimeField(label=label, required=required, widget=forms.TimeInput({"type": "time"}, "%H:%M"))


def _table(label: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=1, max_value=limits.TABLE_NUMBER)


class ProgrammeForm(forms.Form):
    rooms = RowsField(
        {
            "name": forms.CharField(label=_("Room"), max_length=limits.ROOM_NAME_LENGTH),
            "first": _table(_("First table")),
            "last": _table(_("Last table")),
        },
        limits.ROOMS,
        label=_("Rooms"),
        help_text=_("The room stands beside each table's number. Empty a line to remove it, and save for more lines."),
    )
    breaks = RowsField(
        {"time": _time(_("Time")), "title": forms.CharField(label=_("What happens"), max_length=limits.MOMENT_LENGTH)},
        limits.BREAKS,
        label=_("Breaks and other moments"),
        help_text=_("Such as the doors opening, lunch and the prize-giving."),
    )
    gong = forms.BooleanField(
        label=_("A gong at five minutes and at time"),
        help_text=_("It sounds on the projector's screens and on the clock's page, and never on players' phones."),
        required=False,
    )

    def __init__(self, event: Event, data: Any = None) -> None:
        starts = {moment["round"]: moment["time"] for moment in event.programme if "round" in moment}
        breaks = [moment for moment in event.programme if "title" in moment]
        super().__init__(data, initial={"rooms": event.rooms, "breaks": breaks, "gong": event.gong})
        self.round_numbers = range(1, min(max([planned_rounds(event), *starts]), limits.ROUNDS) + 1)
        for number in self.round_numbers:
            self.fields[f"round_{number}"] = _time(_("Round %(number)s") % {"number": number}, required=False)
            self.initial[f"round_{number}"] = starts.get(number)

    def starts(self) -> list[forms.BoundField]:
        return [self[f"round_{number}"] for number in self.round_numbers]

    def settings(self) -> dict[str, Any]:
        """As `update_event` takes them."""
        read = self.cleaned_data
        rounds = [{"time": read[f"round_{number}"], "round": number} for number in self.round_numbers]
        programme = [each | {"time": f"{each['time']:%H:%M}"} for each in read["breaks"] + rounds if each["time"]]
        return {"rooms": read["rooms"], "programme": programme, "gong": read["gong"]}
