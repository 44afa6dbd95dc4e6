"""A score slip as a form, for the desk, a team's phone and a ruling."""

from itertools import product
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.domain.errors import REFUSALS, reasons
from tournaments.domain.results.slips import checked
from tournaments.formatting import translated
from tournaments.models import Side, Table
from tournaments.ranking import ENDINGS, Number, Slip
from tournaments.ranking.exact import MAX_POINTS


class SlipForm(forms.Form):
    """Fields are named by entry number, so a score can never land on the other side. Once valid, read `slip`.

    Render it with tournaments/results/slip_fields.html.
    """

    def __init__(self, table: Table, data: Any = None, *, start_from: Slip | None = None, **options: Any) -> None:
        super().__init__(data, **options)
        self.table = table
        event = table.round.event
        self.in_points = event.scheme.entered_points
        self.no_show_pawns = event.scheme.no_show_pawns[0]
        for side in table.sides:
            attributes = {"inputmode": "decimal" if self.in_points else "numeric", "autocomplete": "off"}
            self.fields[f"score_{side.key}"] = forms.CharField(
                label=side.name, required=False, max_length=12, widget=forms.TextInput(attributes)
            )
        sides = [(side.key, f"{side.key} {side.name}") for side in table.sides]
        self.fields["absent"] = forms.TypedMultipleChoiceField(
            label=_("Did not show up"), choices=sides, coerce=int, required=False, widget=forms.CheckboxSelectMultiple
        )
        self.fields["winner"] = forms.TypedChoiceField(
            label=_("Winner, if the score does not decide"),
            choices=[("", _("Follows from the score")), *sides],
            coerce=int,
            required=False,
        )
        if event.rules_options["win"] == "first" and event.players_per_side == 2 and not self.in_points:
            endings = [(name, translated(ENDINGS[name])) for name in ("won", "time")]
            self.fields["ended"] = forms.ChoiceField(
                label=_("How the game ended"), choices=[("", _("Follows from the score")), *endings], required=False
            )
        if start_from:
            scores = start_from.points or start_from.pawns
            self.initial.update({f"score_{key}": score for key, score in scores.items()})
            self.initial.update(absent=start_from.absent, winner=start_from.order[0] if start_from.order else "")
            self.initial.update(ended=start_from.ended)

    @staticmethod
    def marks_absent(typed: str) -> bool:
        return typed.lower() in ("-", "x")

    @property
    def scores(self) -> list[tuple[Side, forms.BoundField]]:
        return [(side, self[f"score_{side.key}"]) for side in self.table.sides]

    @property
    def typed(self) -> dict[str, str]:
        """What is filled in for a game that was played, to fill in another form with."""
        return {field.name: field.value() for field in self if field.name != "absent" and field.value()}

    @property
    def is_unusual(self) -> bool:
        """Whether the fields beyond the scores should be in view."""
        return bool(self.errors or "ended" in self.fields or self["absent"].value() or self["winner"].value())

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        absent = set(data.get("absent", []))
        scores = {}
        for side, field in self.scores:
            typed = data.get(field.name, "")
            if self.marks_absent(typed):
                absent.add(side.key)
            elif typed:
                scores[side.key] = self._number(side, typed)
        if self.errors:
            return data
        if absent and len(absent) == len(self.table.sides) - 1 and list(scores.values()) == [self.no_show_pawns]:
            scores = {}  # “8” and “-” is how many would type a no-show
        figures: dict[str, Any] = {"points" if self.in_points else "pawns": scores}
        for winner, ended in product(self._readings("winner"), self._readings("ended")):
            slip = Slip(ended, absent=tuple(absent), order=(winner,) if winner else (), **figures)
            try:
                self.slip = checked(self.table, slip)
            except REFUSALS as refusal:
                problems = reasons(refusal)
            else:
                return data
        raise forms.ValidationError(problems)

    def _readings(self, name: str) -> list[Any]:
        """The answer in this field. One that was left over from other scores gives way if it no longer fits."""
        answer = self.cleaned_data.get(name, "")
        changed = set(self.changed_data)
        has_other_scores = "absent" in changed or any(field.name in changed for _side, field in self.scores)
        return [answer, ""] if answer and has_other_scores and name not in changed else [answer]

    def _number(self, side: Side, typed: str) -> Number:
        whole, _mark, decimals = typed.replace(",", ".").partition(".")
        digits = whole + decimals
        # Three decimals is somebody's thousands separator.
        if not (digits.isascii() and digits.isdigit()) or len(decimals) > 2 or int(whole or 0) > MAX_POINTS:
            message = _("“%(typed)s” is not a score for %(side)s. Type digits only.")
            raise forms.ValidationError(message % {"typed": typed, "side": side.name})
        return float(f"{whole or 0}.{decimals}") if decimals else int(whole)
