"""A list of entries on its way in: the upload, and the preview in which its columns can be reassigned."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.core import signing
from django.db.models import Prefetch, prefetch_related_objects
from django.utils.translation import gettext_lazy as _

from tournaments import entry_lists
from tournaments.domain.entries.import_plan import Plan, Spot
from tournaments.domain.entries.importing import Choices, Suggestion, suggest_players
from tournaments.domain.entries.line_up import Meaning
from tournaments.domain.errors import BadInput
from tournaments.entry_lists import Layout, Sheet
from tournaments.formatting import translated
from tournaments.models import Event, Member, Player

SALT = "entry-list"
# A request may have a thousand fields. Players beyond these are added as new, and can be merged later.
MOST_SUGGESTIONS = 500
# Names in doubt beyond these stay as they are.
MOST_QUESTIONS = 100


class UploadForm(forms.Form):
    file = forms.FileField(label=_("A file"), required=False, help_text=_("Excel (xlsx or xls), ods or CSV."))
    pasted = forms.CharField(
        label=_("Or paste the cells from your sheet"), required=False, strip=False, widget=forms.Textarea({"rows": 5})
    )

    def sheet(self, tab: str = "", *, wide: bool = False) -> Sheet:
        file, pasted = self.cleaned_data["file"], self.cleaned_data["pasted"]
        if not file and not pasted.strip():
            raise BadInput(_("Choose a file, or paste some cells."))
        return entry_lists.read_sheet(file.read(entry_lists.MAX_BYTES + 1) if file else pasted, tab, wide=wide)


def pack(sheet: Sheet) -> str:
    """The sheet travels with the preview, so nothing is stored until the organiser saves."""
    return signing.dumps(sheet.to_json(), salt=SALT, compress=True)


def unpack(packed: str) -> Sheet:
    try:
        return Sheet.from_json(signing.loads(packed, salt=SALT))
    except signing.BadSignature:
        raise BadInput(_("The preview was lost. Please choose the file again.")) from None


class LayoutForm(forms.Form):
    heading_row = forms.IntegerField(
        label=_("Row with the headings"), required=False, min_value=0, help_text=_("Entries start below it.")
    )

    def __init__(self, event: Event, sheet: Sheet, data: Any) -> None:
        super().__init__(data)
        self.width = sheet.width
        choices = [(role, translated(title)) for role, title in entry_lists.ROLES.items()]
        choices += [(entry_lists.ANSWER + key, text) for key, text in event.question_labels.items()]
        for column in range(sheet.width):
            label = _("Column %(number)s") % {"number": column + 1}
            self.fields[f"column_{column}"] = forms.ChoiceField(label=label, choices=choices)

    @classmethod
    def guessed(cls, event: Event, sheet: Sheet) -> "LayoutForm":
        layout = entry_lists.guess_layout(sheet, event.players_per_entry, event.question_labels)
        roles = {f"column_{column}": role for column, role in enumerate(layout.roles)}
        return cls(event, sheet, {"heading_row": layout.heading_row, **roles})

    @property
    def columns(self) -> list[forms.BoundField]:
        return [self[f"column_{column}"] for column in range(self.width)]

    def layout(self) -> Layout:
        roles = tuple(self.cleaned_data[field.name] for field in self.columns)
        return Layout(self.cleaned_data["heading_row"] or None, roles)


class KnownPlayersForm(forms.Form):
    """Asks, for each name that resembles a known player, whether it is that person."""

    def __init__(self, suggestions: list[Suggestion], data: Any = None) -> None:
        super().__init__(data)
        self.suggestions = {f"known_{each.spot[0]}_{each.spot[1]}": each for each in suggestions[:MOST_SUGGESTIONS]}
        candidates = [player for each in self.suggestions.values() for player in each.candidates]
        played = Member.objects.select_related("entry__event").order_by("entry__event__date")
        prefetch_related_objects(candidates, Prefetch("memberships", played))
        for name, suggestion in self.suggestions.items():
            choices = [("", _("Somebody new")), *((player.pk, _described(player)) for player in suggestion.candidates)]
            initial = suggestion.candidates[0].pk if suggestion.is_plain else ""
            self.fields[name] = forms.ChoiceField(
                label=suggestion.name, choices=choices, initial=initial, required=False
            )

    @classmethod
    def about(cls, event: Event, names: Sequence[str], data: Any) -> "KnownPlayersForm":
        """For typed names. It is valid once `entries/known_players.html` has asked, or if there is nothing to ask."""
        suggestions = suggest_players(event, {(0, position): name for position, name in enumerate(names)})
        return cls(suggestions, data if "asked" in data or not suggestions else None)

    def players(self, names: Sequence[str]) -> list[str | Player]:
        """Those typed names, with the known player in place of each that is one."""
        known = self.known()
        return [known.get((0, position), name) for position, name in enumerate(names)]

    def known(self) -> dict[Spot, Player]:
        return {
            suggestion.spot: player
            for name, suggestion in self.suggestions.items()
            for player in suggestion.candidates
            if self.cleaned_data[name] == str(player.pk)
        }


class ChoicesForm(forms.Form):
    """Which entries stay as they are, which are dropped, and what a like name means for a player of other events."""

    MEANINGS = [
        ("", _("The same person: keep the name as it is")),
        (Meaning.SPELLING.value, _("The same person: correct the spelling in every event")),
        (Meaning.ANOTHER_PERSON.value, _("Another person, in this event only")),
    ]

    def __init__(self, plan: Plan, data: Any = None) -> None:
        super().__init__(data)
        self.doubts = {f"meaning_{each.player.pk}": each for update in plan.updates for each in update.in_doubt}
        for name, change in list(self.doubts.items())[:MOST_QUESTIONS]:
            label = _("The list has “%(new)s” for “%(old)s”. Who is that?") % {"old": change.player, "new": change.name}
            self.fields[name] = forms.ChoiceField(
                label=label, choices=self.MEANINGS, initial="", required=False, widget=forms.RadioSelect
            )
        self.digest = plan.digest
        self.cancelled = {drop.entry.number for drop in plan.cancelled}

    def choices(self, known: dict[Spot, Player]) -> Choices:
        leave = self._ticked("leave")
        return Choices(
            update=True,
            leave=leave,
            drop=(self.cancelled - leave) | self._ticked("drop"),
            known=known,
            meanings={self.doubts[name].player.pk: Meaning(said) for name, said in self.cleaned_data.items() if said},
            previewed=self.digest,
        )

    def _ticked(self, name: str) -> set[int]:
        """Boxes are sent only if they are ticked, so a long list stays within a request's limit on fields."""
        return {int(number[:9]) for number in self.data.getlist(name) if number.isdecimal()}  # type: ignore[attr-defined]


def _described(player: Player) -> str:
    memberships = list(player.memberships.all())
    return f"{player.name} ({memberships[-1].entry.event.name})" if memberships else player.name
