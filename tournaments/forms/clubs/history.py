"""A sheet of history on its way in: the upload, how its columns are read, and what becomes of it."""

from dataclasses import replace
from pathlib import PurePath
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments import entry_lists, limits, score_sheets
from tournaments.domain.clubs.history_plan import HistoryPlan, Wishes
from tournaments.entry_lists import Sheet
from tournaments.formatting import translated
from tournaments.forms.entries.importing import KnownPlayersForm, UploadForm
from tournaments.forms.fields import DateInput
from tournaments.models import Organisation
from tournaments.score_sheets import Columns

NEW_SEASON = "new"


def file_stem(file: Any) -> str:
    return PurePath(file.name).stem[: limits.NAME_LENGTH] if file else ""


class HistoryUploadForm(UploadForm):
    tab = forms.CharField(
        label=_("Tab (optional)"),
        max_length=limits.NAME_LENGTH,
        required=False,
        help_text=_("If the file has a tab for each season, type the name of the one to read."),
    )
    field_order = ["file", "tab"]


class ReadingForm(forms.Form):
    """What decides the preview."""

    season = forms.ChoiceField(label=_("Season"), required=False)
    heading_row = forms.IntegerField(label=_("Row with the headings"), required=False, min_value=0)
    pairs = forms.BooleanField(label=_("Each row is a pair, such as “Jan & Els”"), required=False)
    file_name = forms.CharField(required=False, max_length=limits.NAME_LENGTH, widget=forms.HiddenInput)

    def __init__(self, organisation: Organisation, sheet: Sheet, data: Any) -> None:
        super().__init__(data)
        self.width = sheet.width
        self.seasons = {str(season.pk): season for season in organisation.championships.filter(simulated=False)}
        self.fields["season"].choices = [  # type: ignore[attr-defined]
            ("", _("The one that has this sheet already, or else a new one")),
            (NEW_SEASON, _("A new season")),
            *((pk, season.name) for pk, season in self.seasons.items()),
        ]
        choices = [(role, translated(title)) for role, title in score_sheets.ROLES.items()]
        for column in range(sheet.width):
            label = _("Column %(number)s") % {"number": column + 1}
            self.fields[f"column_{column}"] = forms.ChoiceField(label=label, choices=choices)

    @classmethod
    def guessed(cls, organisation: Organisation, sheet: entry_lists.Sheet, file_name: str) -> "ReadingForm":
        guess = score_sheets.guess_columns(sheet)
        roles = {f"column_{column}": role for column, role in enumerate(guess.roles)}
        said = {"heading_row": guess.heading_row, "pairs": guess.pairs, "file_name": file_name}
        return cls(organisation, sheet, said | roles)

    @property
    def roles(self) -> list[forms.BoundField]:
        return [self[f"column_{column}"] for column in range(self.width)]

    def columns(self) -> Columns:
        roles = tuple(self.cleaned_data[field.name] for field in self.roles)
        return Columns(self.cleaned_data["heading_row"] or 0, roles, self.cleaned_data["pairs"])

    def wishes(self) -> Wishes:
        season = self.cleaned_data["season"]
        return Wishes(self.seasons.get(season), season == NEW_SEASON, file_name=self.cleaned_data["file_name"])


class WishesForm(KnownPlayersForm):
    """The new season's name, the days that the sheet lacks, and who each name is."""

    def __init__(self, plan: HistoryPlan, data: Any) -> None:
        arriving = plan.arriving
        # Names in doubt first: a long sheet has no room to ask about all.
        asked = sorted((each for each in plan.people.suggestions if each.spot in arriving), key=lambda s: s.is_plain)
        super().__init__(asked, data)
        self.plan = plan
        if not plan.season:
            self.fields["name"] = forms.CharField(
                label=_("Name of the season"), max_length=limits.NAME_LENGTH, initial=plan.season_name
            )
            self.fields["public"] = forms.BooleanField(
                label=_("Everybody may see the season's standings"), initial=True, required=False
            )
            self.fields["is_over"] = forms.BooleanField(
                label=_("This season is over: put its winners on the roll of honour"), required=False
            )
        self.undated = {f"date_{each.evening.column}": each for each in plan.added if not each.date}
        for name, each in self.undated.items():
            self.fields[name] = forms.DateField(label=each.name, required=False, widget=DateInput)

    @property
    def season_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ("name", "public", "is_over") if name in self.fields]

    @property
    def date_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.undated]

    @property
    def names_in_doubt(self) -> list[forms.BoundField]:
        return [self[name] for name, each in self.suggestions.items() if not each.is_plain]

    @property
    def same_names(self) -> list[forms.BoundField]:
        return [self[name] for name, each in self.suggestions.items() if each.is_plain]

    def wishes(self) -> Wishes:
        said, known = self.cleaned_data, self.known()
        return replace(
            self.plan.wishes,
            name=said.get("name", ""),
            public=said.get("public", True),
            is_over=said.get("is_over", False),
            players={each.spot: known.get(each.spot) for each in self.suggestions.values()},
            dates={each.evening.column: said[name] for name, each in self.undated.items() if said[name]},
        )
