"""One entry, and what happens to it during the day."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.domain.entries.line_up import Meaning, NameChange
from tournaments.forms import questions
from tournaments.forms.fields import round_field
from tournaments.models import Entry, Event, Player


class EntryForm(forms.ModelForm):
    """Only for its fields: an action saves them."""

    name = forms.CharField(label=_("Team name (optional)"), max_length=limits.NAME_LENGTH, required=False)
    # Not an EmailField: an imported address with a slip in it must not block other changes.
    email = forms.CharField(
        label=_("E-mail"), max_length=254, required=False, widget=forms.TextInput({"inputmode": "email"})
    )

    class Meta:
        model = Entry
        fields = ("number", "phone", "keep_apart", "fixed_table", "play_off_place", "paid")
        help_texts = {
            "number": _("Leave empty for the next free number."),
            "keep_apart": _("A family or club. Those with the same word here are not drawn against each other."),
            "fixed_table": _("For a wheelchair, say: they sit at this table in every round."),
            "play_off_place": _("Decides between level entries, if “Play-off or lot” is among the tie-breaks."),
        }

    def __init__(self, event: Event, entry: Entry | None = None, data: Any = None) -> None:
        initial: dict[str, Any] = {}
        if entry:
            initial = {name: getattr(entry, name) for name in (*self.Meta.fields, "email")} | {"name": entry.team_name}
            initial |= {f"player_{position}": player.name for position, player in enumerate(entry.players, 1)}
        super().__init__(data, initial=initial)
        labels = [_("Player 1"), _("Player 2")] if event.has_teams else [_("Name")]
        self.player_fields = [f"player_{position}" for position in range(1, len(labels) + 1)]
        needs_players = not event.has_teams or bool(entry and entry.players)
        for name, label in zip(self.player_fields, labels, strict=True):
            self.fields[name] = forms.CharField(label=label, max_length=limits.NAME_LENGTH, required=needs_players)
        self.fields["number"].required = False
        del self.fields["number" if entry else "play_off_place"]
        if not event.has_teams:
            del self.fields["name"]
        if not entry:
            self.fields["player_1"].widget.attrs["autofocus"] = True
        answers = questions.entry_fields(event, entry.answers if entry else {})
        self.fields |= answers
        self.main_names = (*self.player_fields, "name", *answers)
        self.order_fields([*self.player_fields, "name", "number", "email"])

    @property
    def main_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in self.main_names]

    @property
    def other_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in self.main_names]

    def entry_fields(self) -> dict[str, Any]:
        fields = dict(self.cleaned_data)
        fields["answers"] = questions.take_answers(self, fields)
        return {"players": [typed for name in self.player_fields if (typed := fields.pop(name))], **fields}


class NameChangeForm(forms.Form):
    """Asks of each changed name whether it is a spelling or another person. `known` has candidates by position."""

    def __init__(
        self, changes: Sequence[NameChange], known: Mapping[int, Sequence[Player]], data: Any, as_volunteer: bool
    ) -> None:
        # An answer holds for this player and this name only, so other names are asked about again.
        self.changes = {f"meaning_{each.player.pk}_{slugify(each.name)}": each for each in changes}
        super().__init__(data if self.changes.keys() <= data.keys() else None)
        self.known = {str(player.pk): player for players in known.values() for player in players}
        spelling = (
            _("The same person: correct the spelling in this event")
            if as_volunteer
            else _("The same person: correct the spelling in every event")
        )
        for name, change in self.changes.items():
            again = _("Another person, in this event only: %(name)s, who has played with you before")
            choices = [
                (Meaning.SPELLING.value, spelling),
                (Meaning.ANOTHER_PERSON.value, _("Another person, in this event only")),
                *((str(player.pk), again % {"name": player}) for player in known.get(change.position, ())),
            ]
            label = _("“%(old)s” becomes “%(new)s”. Who is that?") % {"old": change.player, "new": change.name}
            # The focus brings the question into view on a phone.
            widget = forms.RadioSelect({"autofocus": True})
            self.fields[name] = forms.ChoiceField(label=label, choices=choices, widget=widget)

    def meanings(self) -> dict[int, Meaning | Player]:
        answers = {change.player.pk: self.cleaned_data[name] for name, change in self.changes.items()}
        return {pk: self.known.get(answer) or Meaning(answer) for pk, answer in answers.items()}


class SkipForm(forms.Form):
    round = round_field(_("Round"))


class SubstituteForm(forms.Form):
    position = forms.TypedChoiceField(label=_("In place of"), coerce=int)
    player = forms.CharField(label=_("Name of the substitute"), max_length=limits.NAME_LENGTH)
    first_round = round_field(_("From round"))
    last_round = round_field(_("Up to and including round"), required=False, help_text=_("Leave empty: to the end."))

    def __init__(self, entry: Entry, data: Any = None, **options: Any) -> None:
        super().__init__(data, **options)
        self.fields["position"].choices = list(enumerate(map(str, entry.players)))  # type: ignore[attr-defined]
