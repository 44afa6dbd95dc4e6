"""A club's history from a spreadsheet, and its preview."""

from dataclasses import replace
from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import entry_lists, limits, score_sheets
from tournaments.api.base import OrganiserView, validated
from tournaments.api.clubs.given_results import TAG, GivenSerializer
from tournaments.api.fields import operation
from tournaments.api.players import PlayerSerializer
from tournaments.domain.clubs.history import import_history, remove_history
from tournaments.domain.clubs.history_plan import HistoryPlan, Wishes
from tournaments.domain.clubs.members import members_of
from tournaments.domain.entries.import_plan import Spot
from tournaments.domain.errors import BadInput
from tournaments.entry_lists.sheet import MAX_COLUMNS
from tournaments.forms.clubs.history import file_stem
from tournaments.models import Player


class HistorySerializer(serializers.Serializer[Any]):
    file = serializers.FileField(help_text="xlsx, xls, ods or CSV.")
    tab = serializers.CharField(default="", max_length=limits.NAME_LENGTH, help_text="Of a workbook.")
    championship = serializers.SlugField(default="", help_text="The season to add to. A later copy finds its own.")
    new_season = serializers.BooleanField(default=False, help_text="Make one, also for a sheet that was read before.")
    name = serializers.CharField(default="", max_length=limits.NAME_LENGTH, help_text="Of a new season.")
    private = serializers.BooleanField(default=False, help_text="A new season gets no public page.")
    is_over = serializers.BooleanField(default=False, help_text="A new season's winners go on the roll of honour.")
    columns = serializers.ListField(
        child=serializers.ChoiceField(list(score_sheets.ROLES)),
        default=list,
        max_length=MAX_COLUMNS,
        help_text="What each column holds, where the headings do not say.",
    )
    players = serializers.ListField(
        child=serializers.RegexField(r"\A.+=([0-9]{1,15}|new)\Z", max_length=2 * limits.NAME_LENGTH),
        default=list,
        max_length=limits.ENTRIES,
        help_text="Who a name in the sheet is: `J. de Vries=12` for a known player, or `Jan de Vries=new`.",
    )
    digest = serializers.CharField(default="", help_text="A preview's. The answer is 409 if that is out of date.")


class HistoryDifferenceSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    old = GivenSerializer(allow_null=True)
    new = GivenSerializer(allow_null=True)


class HistoryEveningSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    date = serializers.DateField(allow_null=True)
    results = serializers.SerializerMethodField()
    differences = HistoryDifferenceSerializer(many=True, help_text="From the event that it already has.")

    def get_results(self, planned: Any) -> int:
        return len(planned.evening.results)


class HistoryNameSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    player = serializers.IntegerField(allow_null=True, help_text="The known player whom it is taken for.")
    candidates = PlayerSerializer(many=True)


class HistoryPlanSerializer(serializers.Serializer[Any]):
    championship = serializers.SlugField(allow_null=True, help_text="Null in a preview, if a season will be made.")
    added = HistoryEveningSerializer(many=True)
    changed = HistoryEveningSerializer(many=True)
    unchanged = serializers.IntegerField()
    names = HistoryNameSerializer(many=True, help_text="Those that are, or are like, a known player's.")
    notes = serializers.ListField(child=serializers.CharField(), help_text="What is left out or does not add up.")
    digest = serializers.CharField()


class HistoryView(OrganiserView):
    parser_classes = [MultiPartParser]

    def read(self, request: Request) -> tuple[score_sheets.History, Wishes, str]:
        if "file" not in request.FILES:
            raise BadInput(_("Send the list as the multipart field “file”."))
        asked, organisation = validated(HistorySerializer, request), self.account.organisation
        sheet = entry_lists.read_sheet(asked["file"].read(entry_lists.MAX_BYTES + 1), asked["tab"], wide=True)
        columns = score_sheets.guess_columns(sheet)
        if asked["columns"]:
            if len(asked["columns"]) != sheet.width:
                raise BadInput(_("The sheet has %(count)s columns. Say what each holds.") % {"count": sheet.width})
            columns = replace(
                columns, roles=tuple(asked["columns"]), pairs=columns.pairs or "partner" in asked["columns"]
            )
        history = score_sheets.read_history(sheet, columns)
        season = organisation.championships.filter(slug=asked["championship"], simulated=False).first()
        if asked["championship"] and not season:
            raise BadInput(_("You have no season “%(slug)s”.") % {"slug": asked["championship"]})
        wishes = Wishes(
            season=season,
            file_name=file_stem(asked["file"]),
            public=not asked["private"],
            players=self._players(history, asked["players"]),
            **{name: asked[name] for name in ("new_season", "name", "is_over")},
        )
        return history, wishes, asked["digest"]

    def _players(self, history: score_sheets.History, said: list[str]) -> dict[Spot, Player | None]:
        answers = {entry_lists.name_key(name): answer for name, answer in (each.rsplit("=", 1) for each in said)}
        known = members_of(self.account.organisation).in_bulk(int(pk) for pk in answers.values() if pk != "new")
        names = {(who.row, at): name for who in history.competitors for at, name in enumerate(who.names)}
        keys = {spot: entry_lists.name_key(name) for spot, name in names.items()}
        if unlisted := answers.keys() - keys.values():
            raise BadInput(_("“%(name)s” is not in the sheet.") % {"name": min(unlisted)})
        if any(answer != "new" and int(answer) not in known for answer in answers.values()):
            raise BadInput(_("That player is not known to this organisation."))
        return {
            spot: None if answers[key] == "new" else known[int(answers[key])]
            for spot, key in keys.items()
            if key in answers
        }


def _as_json(plan: HistoryPlan, slug: str | None) -> Any:
    arriving = plan.arriving
    names = [
        {
            "name": each.name,
            "player": next((known.pk for known in each.candidates if known == plan.players[each.spot]), None),
            "candidates": each.candidates,
        }
        for each in plan.people.suggestions
        if each.spot in arriving
    ]
    shown = {name: getattr(plan, name) for name in ("added", "changed", "unchanged", "notes", "digest")}
    return HistoryPlanSerializer({"championship": slug, "names": names, **shown}).data


class Preview(HistoryView):
    @operation(TAG, "What a sheet of history would add and change", HistorySerializer, HistoryPlanSerializer)
    def post(self, request: Request) -> Response:
        history, wishes, _digest = self.read(request)
        plan = HistoryPlan(self.account.organisation, history, wishes)
        return Response(_as_json(plan, plan.season.slug if plan.season else None))


class Import(HistoryView):
    @operation(TAG, "Make a season from a sheet of history: all or nothing", HistorySerializer, HistoryPlanSerializer)
    def post(self, request: Request) -> Response:
        season, plan = import_history(self.account.organisation, self.account.username, *self.read(request))
        return Response(_as_json(plan, season.slug))


class SeasonHistory(OrganiserView):
    @operation(TAG, "Delete a season's events with results only")
    def delete(self, request: Request, championship: str) -> Response:
        remove_history(
            get_object_or_404(self.account.organisation.championships, slug=championship), self.account.username
        )
        return Response(status=204)
