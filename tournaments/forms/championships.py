"""A championship's settings, and whom to send to a final."""

import re
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.domain.championships.championships import MOST_PLACES_WITH_POINTS
from tournaments.forms.fields import check_list_length
from tournaments.models import Event, Organisation
from tournaments.models.championships import MOST_EVENTS, Championship
from tournaments.ranking import Number

SETTINGS = ("name", "competitors", "method", "place_points", "count_best", "min_attendance", "public")
NUMBER = re.compile(r"[0-9]{1,7}(?:[.,][0-9]{1,2})?")


def event_label(event: Event) -> str:
    return event.name if event.undated else f"{event.name} · {date_format(event.date)}"


class PlacePointsField(forms.CharField):
    """Numbers parted by spaces. A comma between digits is a decimal comma, unless there is no space at all."""

    def prepare_value(self, value: Any) -> Any:
        return " ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[Number]:
        text = check_list_length(super().clean(value), MOST_PLACES_WITH_POINTS)
        words = [word for word in re.split(r"[,;]?\s+|;" if " " in text else "[,;]", text) if word]
        if not all(NUMBER.fullmatch(word) for word in words):
            raise forms.ValidationError(_("Type numbers with spaces between them, such as 10 8 6 5."))
        numbers = (float(word.replace(",", ".")) for word in words)
        return [int(number) if number.is_integer() else number for number in numbers]


class ChampionshipForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=limits.NAME_LENGTH)
    events = forms.ModelMultipleChoiceField(
        Event.objects.none(),
        label=_("Events"),
        help_text=_("An event counts once it is finished. You can add more later."),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    competitors = forms.ChoiceField(
        label=_("Who is ranked"),
        choices=Championship.Competitors.choices,
        initial=Championship.Competitors.PLAYERS,
        widget=forms.RadioSelect,
    )
    method = forms.ChoiceField(
        label=_("Ranked by"),
        choices=Championship.Method.choices,
        initial=Championship.Method.POINTS,
        widget=forms.RadioSelect,
    )
    place_points = PlacePointsField(
        label=_("Points for each place"),
        help_text=_("Only when ranking by places, such as 10 8 6 5. Leave it empty to add up the places themselves."),
        required=False,
    )
    count_best = forms.IntegerField(
        label=_("How many events count"),
        help_text=_("For the best 5 of 7, type 5. Leave it empty to count them all."),
        min_value=1,
        max_value=MOST_EVENTS,
        required=False,
    )
    min_attendance = forms.IntegerField(
        label=_("Minimum attendance"),
        help_text=_("How many events somebody must play to be ranked."),
        min_value=0,
        max_value=MOST_EVENTS,
        required=False,
    )
    public = forms.BooleanField(label=_("Everybody may see the standings"), initial=True, required=False)

    def __init__(self, organisation: Organisation, data: Any, championship: Championship | None = None) -> None:
        initial: dict[str, Any] = {}
        if championship:
            initial = {name: getattr(championship, name) for name in SETTINGS}
            initial["events"] = list(championship.events.all())
        super().__init__(data, initial=initial)
        _offer(self.fields["events"], organisation.events.all())

    def clean_min_attendance(self) -> int:
        return self.cleaned_data["min_attendance"] or 0


class QualifiersForm(forms.Form):
    places = forms.IntegerField(label=_("How many go through"), min_value=1, max_value=limits.ENTRIES)
    each_event = forms.BooleanField(label=_("That many from each event, not from the standings"), required=False)
    final = forms.ModelChoiceField(Event.objects.none(), label=_("To which event"), to_field_name="slug")

    def __init__(self, source: Event | Championship, data: Any) -> None:
        self.finals = Event.objects.filter(organisation=source.organisation_id, finished_at=None)
        if not source.simulated:
            self.finals = self.finals.filter(simulated=False)
        if isinstance(source, Event):
            self.finals = self.finals.exclude(pk=source.pk)
        super().__init__(data, initial={"places": 4, "final": self.finals.first()})
        _offer(self.fields["final"], self.finals)
        if isinstance(source, Event):
            del self.fields["each_event"]


def _offer(field: Any, events: QuerySet[Event]) -> None:
    field.queryset = events
    field.label_from_instance = event_label
