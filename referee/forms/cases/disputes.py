"""Opening a dispute, and finding its table."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.engine.game import TURN_KINDS
from referee.domain.cases.evidence import Evidence
from referee.domain.logs.watching import is_in_play
from tournaments import limits
from tournaments.models import Event, Table


class DisputeForm(forms.Form):
    """Its cleaned data are arguments of `open_case`. It asks for the move only where there is a log.

    For a team whose game is still on, it lists the moves by player and without cards.
    """

    description = forms.CharField(
        label=_("What is the dispute about?"), max_length=limits.TEXT_LENGTH, widget=forms.Textarea({"rows": 4})
    )

    def __init__(self, table: Table, data: Any = None, *, for_team: bool = False, **options: Any) -> None:
        super().__init__(data, **options)
        evidence = Evidence(table)
        game = evidence.game
        if game and game.lines and not game.errors:
            if for_team and is_in_play(table):
                names = evidence.seating.names
                turns = [(move, line.seat) for move, line in enumerate(game.lines, 1) if line.kind in TURN_KINDS]
                moves = [(move, f"{move}. {names.get(seat, seat)}") for move, seat in turns]
            else:
                moves = [(move, f"{move}. {line}") for move, line in enumerate(game.lines, 1)]
            self.fields["move"] = forms.TypedChoiceField(
                label=_("Which move?"),
                help_text=_("The latest move comes first."),
                choices=[("", _("No move in particular")), *reversed(moves)],
                coerce=int,
                empty_value=None,
                required=False,
            )


class TableChoiceForm(forms.Form):
    """Finds a table by its number, in the latest round unless another is chosen."""

    table = forms.IntegerField(label=_("Table"), min_value=1, max_value=limits.TABLE_NUMBER)

    def __init__(self, event: Event, data: Any = None) -> None:
        super().__init__(data)
        self.event = event
        self.rounds = list(event.rounds.exclude(published_at=None).order_by("-number").values_list("number", flat=True))
        choices = [(number, number) for number in self.rounds]
        self.fields["round"] = forms.TypedChoiceField(label=_("Round"), choices=choices, coerce=int)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        tables = Table.objects.filter(round__event=self.event)
        if not self.errors and not tables.filter(round__number=data["round"], number=data["table"]).exists():
            raise forms.ValidationError(_("Round %(round)s has no table %(table)s.") % data)
        return data
