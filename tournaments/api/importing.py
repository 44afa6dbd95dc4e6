"""Importing a list of entries, and its preview."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import entry_lists
from tournaments.api import fields
from tournaments.api.base import EventView, validated
from tournaments.api.entries import TAG
from tournaments.api.fields import operation
from tournaments.domain.entries.import_plan import plan_import
from tournaments.domain.entries.importing import Choices, import_entries
from tournaments.domain.entries.line_up import Meaning
from tournaments.domain.errors import BadInput


class ListFileSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(help_text="xlsx, xls, ods or CSV.")


class ImportSerializer(ListFileSerializer):
    update = serializers.BooleanField(default=False, help_text="Also change the entries that the event has.")  # type: ignore[assignment]
    drop = fields.entry_numbers(default=list, help_text="Numbers from the preview's `cancelled` and `missing`.")
    names_in_doubt = serializers.ChoiceField(
        [meaning.value for meaning in Meaning],
        required=False,
        help_text="What a like name means for a player who is in other events too. Without it, that name stays.",
    )
    digest = serializers.CharField(default="", help_text="A preview's. The answer is 409 if that is out of date.")


class ImportedSerializer(serializers.Serializer[Any]):
    added = serializers.IntegerField()
    already_there = serializers.IntegerField()
    updated = serializers.IntegerField(required=False, help_text="Only with `update`.")
    dropped = serializers.IntegerField(required=False, help_text="Only with `drop`.")
    notes = serializers.ListField(child=serializers.CharField(), required=False, help_text="Only if there are any.")


class ListedEntrySerializer(serializers.Serializer[Any]):
    row = serializers.IntegerField()
    number = serializers.IntegerField(allow_null=True)
    name = serializers.CharField()
    players = serializers.ListField(child=serializers.CharField())
    email = serializers.CharField()
    phone = serializers.CharField()
    keep_apart = serializers.CharField()
    fixed_table = serializers.IntegerField(allow_null=True)
    paid = serializers.BooleanField()
    answers = serializers.ListField(
        child=serializers.ListField(child=serializers.CharField()),
        required=False,
        help_text="If there are any: each is a question's key and the cell with its answer.",
    )

    def to_representation(self, instance: Any) -> dict[str, Any]:
        shown = super().to_representation(instance)
        return {name: value for name, value in shown.items() if value or name != "answers"}


class ListDifferenceSerializer(serializers.Serializer[Any]):
    field = serializers.CharField()
    old = serializers.JSONField()
    new = serializers.JSONField()


class NameInDoubtSerializer(serializers.Serializer[Any]):
    old = serializers.CharField(source="player.name")
    new = serializers.CharField(source="name")


class ListUpdateSerializer(serializers.Serializer[Any]):
    row = serializers.IntegerField(source="row.row")
    number = serializers.IntegerField(source="entry.number")
    differences = ListDifferenceSerializer(many=True)
    in_doubt = NameInDoubtSerializer(many=True)


class ListDropSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField(source="entry.number")
    name = serializers.CharField(source="entry.name")
    withdraws = serializers.BooleanField(source="is_withdrawn", help_text="Otherwise, dropping deletes it.")


class ImportPlanSerializer(serializers.Serializer[Any]):
    new = ListedEntrySerializer(many=True)
    updates = ListUpdateSerializer(many=True)
    unchanged = serializers.IntegerField()
    cancelled = ListDropSerializer(many=True, help_text="Entries that the list marks as cancelled or waiting.")
    missing = ListDropSerializer(many=True, help_text="Entries that the list lacks.")
    notes = serializers.ListField(child=serializers.CharField(), help_text="What is left out or filled in.")
    digest = serializers.CharField()


class ListView(EventView):
    parser_classes = [MultiPartParser]

    def listed(self, request: Request) -> entry_lists.EntryList:
        if "file" not in request.FILES:
            raise BadInput(_("Send the list as the multipart field “file”."))
        sheet = entry_lists.read_sheet(request.FILES["file"].read(entry_lists.MAX_BYTES + 1))
        size = self.event.players_per_entry
        return entry_lists.read_list(sheet, entry_lists.guess_layout(sheet, size, self.event.question_labels), size)


class Preview(ListView):
    @operation(TAG, "What a list would add, change and drop", ListFileSerializer, ImportPlanSerializer)
    def post(self, request: Request, slug: str) -> Response:
        return Response(ImportPlanSerializer(plan_import(self.event, self.listed(request))).data)


class Import(ListView):
    @operation(TAG, "Import a list of entries: all or nothing", ImportSerializer, ImportedSerializer)
    def post(self, request: Request, slug: str) -> Response:
        listed, asked = self.listed(request), validated(ImportSerializer, request)
        meaning = Meaning(asked["names_in_doubt"]) if asked.get("names_in_doubt") else None
        choices = Choices(asked["update"], drop=set(asked["drop"]), usual_meaning=meaning, previewed=asked["digest"])
        imported = import_entries(self.event, self.by, listed, choices)
        answer: dict[str, object] = {"added": imported.added, "already_there": imported.plan.already_there}
        if choices.update:
            answer["updated"] = imported.updated
        if choices.drop:
            answer["dropped"] = imported.dropped
        if imported.notes:
            answer["notes"] = imported.notes
        return Response(answer)
