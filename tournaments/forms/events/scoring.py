"""An event's scoring scheme and tie-breaks."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.formatting import translated
from tournaments.forms.fields import PointsField, PointsListField, round_field
from tournaments.models import Event
from tournaments.ranking import BYES, TIE_BREAKS, Number, Scheme

IN_PAWNS_ONLY = (
    *("per_pawn", "win", "win_on_time", "draw", "loss", "unfinished_is_draw"),
    *("no_show_for", "no_show_against", "by_place"),
)
PAWN_TIE_BREAKS = ("pawn-difference", "pawns-home", "fewest-conceded")


class ScoringForm(forms.Form):
    per_pawn = PointsField(label=_("For each pawn home"))
    win = PointsField(label=_("For a win inside the time"))
    win_on_time = PointsField(label=_("For being ahead when time is called"))
    draw = PointsField(label=_("For a level game"))
    loss = PointsField(label=_("For a loss"))
    unfinished_is_draw = forms.BooleanField(label=_("An unfinished game always counts as level"), required=False)
    by_place = PointsListField(
        label=_("Points by finishing place"), help_text=_("First place first, such as 4 3 2 1. Replaces win and loss.")
    )
    no_show_for = forms.IntegerField(label=_("After a no-show: pawns for who came"), min_value=0, max_value=8)
    no_show_against = forms.IntegerField(label=_("After a no-show: pawns for who did not"), min_value=0, max_value=8)
    bye = forms.ChoiceField(
        label=_("A bye counts"),
        choices=lambda: [(n, translated(title)) for n, title in BYES.items()],
        widget=forms.RadioSelect,
    )
    bye_points = PointsField(label=_("The fixed score for a bye"))
    neutral_byes = forms.BooleanField(
        label=_("A bye is neither a gain nor a loss in comparisons"),
        help_text=_("It adds the entry's own total to its opponents' points. In a group it scores nothing."),
        required=False,
    )
    count_best = round_field(_("Count only the best rounds"), required=False, help_text=_("Leave empty to count all."))

    def __init__(self, event: Event, scheme: Scheme, tie_breaks: list[str], data: Any = None) -> None:
        self.start = scheme.for_pawns(event.pawns_to_win)
        came, absent = self.start.no_show_pawns
        initial = self.start.to_json() | {
            "no_show_for": came,
            "no_show_against": absent,
            "count_best": event.count_best,
            "neutral_byes": event.neutral_byes,
        }
        initial |= {f"tie_break_{place}": name for place, name in enumerate(tie_breaks, 1)}
        super().__init__(data, initial=initial)
        unused = IN_PAWNS_ONLY if scheme.entered_points else ("by_place",) if event.sides_per_table == 2 else ()
        for name in unused:
            del self.fields[name]
        self.scheme_fields = [self[name] for name in self.fields]

        offered = [name for name in TIE_BREAKS if not (scheme.entered_points and name in PAWN_TIE_BREAKS)]
        choices = [("", "–"), *((name, translated(TIE_BREAKS[name])) for name in offered)]
        self.tie_break_fields = []
        for place in range(1, min(len(offered), max(4, len(tie_breaks) + 1)) + 1):
            label = _("Tie-break %(place)s") % {"place": place}
            self.fields[f"tie_break_{place}"] = forms.ChoiceField(label=label, choices=choices, required=False)
            self.tie_break_fields.append(self[f"tie_break_{place}"])

    def clean_bye_points(self) -> Number:
        points: Number = self.cleaned_data["bye_points"]
        if points and points != self.start.bye_points and self.cleaned_data.get("bye") != "fixed":
            raise forms.ValidationError(_("This only counts with “A fixed score”. Choose that above, or make this 0."))
        return points

    def event_fields(self) -> dict[str, Any]:
        data = self.cleaned_data
        scoring = {name: data.get(name, value) for name, value in self.start.to_json().items()}
        if "no_show_for" in data:
            scoring["no_show_pawns"] = [data["no_show_for"], data["no_show_against"]]
        tie_breaks = [data[field.name] for field in self.tie_break_fields if data[field.name]]
        return {
            "scoring": scoring,
            "tie_breaks": tie_breaks,
            "count_best": data["count_best"],
            "neutral_byes": data["neutral_byes"],
        }
