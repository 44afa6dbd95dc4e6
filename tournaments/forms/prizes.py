"""The names of prizes, and a jury's decision."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.domain.entries.names import entry_names
from tournaments.domain.standings.prize_order import prize_order
from tournaments.models import Event
from tournaments.models.questions import JuryPrize


class PrizeNamesForm(forms.Form):
    """A field for each prize, under its key. The first place comes first."""

    def __init__(self, event: Event, data: Any = None) -> None:
        super().__init__(data)
        for slot in reversed(prize_order(event)):
            self.fields[slot.key] = forms.CharField(
                label=slot.earned_by, initial=slot.name, max_length=limits.NAME_LENGTH, required=slot.kind == "jury"
            )


class JuryPrizeForm(forms.Form):
    name = forms.CharField(
        label=_("Name of a new jury prize"), max_length=limits.NAME_LENGTH, help_text=_("Such as “Best dressed”.")
    )


class JuryDecisionForm(forms.Form):
    """A list for each winner so far, and one more."""

    reason = forms.CharField(
        label=_("What the jury says"),
        max_length=limits.ANSWER_LENGTH,
        required=False,
        help_text=_("It shows with the prize, for everyone. You may leave this empty."),
    )

    def __init__(self, event: Event, prize: JuryPrize, data: Any = None) -> None:
        super().__init__(data, initial={"reason": prize["reason"]})
        entries = [("", "–"), *((number, f"{number} {each.name}") for number, each in entry_names(event).items())]
        winners = [*prize["entries"], None][: limits.JURY_WINNERS]
        self.winner_fields = [f"winner_{position}" for position in range(len(winners))]
        for position, name in enumerate(self.winner_fields):
            self.fields[name] = forms.TypedChoiceField(
                label=_("Shared with") if position else _("Winner"),
                choices=entries,
                coerce=int,
                required=False,
                initial=winners[position],
            )
        self.order_fields(self.winner_fields)

    def winners(self) -> list[int]:
        return [number for name in self.winner_fields if (number := self.cleaned_data[name])]
