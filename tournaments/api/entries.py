"""Entries, and what happens to them during the day."""

from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import limits
from tournaments.api import fields
from tournaments.api.base import DeskView, validated
from tournaments.api.fields import Reasoned, operation
from tournaments.domain.entries import attendance, entries
from tournaments.domain.entries.line_up import Meaning
from tournaments.domain.entries.names import entry_names
from tournaments.models import Entry, Substitution
from tournaments.web.lookup import find_entry

TAG = "Entries"
DETAILS = ("email", "phone", "keep_apart", "fixed_table", "paid", "answers")


def _names(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(max_length=limits.NAME_LENGTH), max_length=2, **options)


class ListingSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    name = serializers.CharField()
    players = _names()
    withdrawn = serializers.BooleanField()
    substitutes = serializers.ListField(child=serializers.CharField(), required=False, help_text="If there are any.")

    def to_representation(self, instance: Any) -> dict[str, Any]:
        shown = super().to_representation(instance)
        return {name: value for name, value in shown.items() if value or name != "substitutes"}


class NewEntrySerializer(serializers.ModelSerializer[Entry]):
    players = _names()
    name = serializers.CharField(max_length=limits.NAME_LENGTH, required=False, allow_blank=True)
    number = fields.entry_number(required=False)
    answers = fields.answers()

    class Meta:
        model = Entry
        fields: tuple[str, ...] = ("number", "name", "players", *DETAILS)


class EntryChangeSerializer(NewEntrySerializer):
    number = None  # type: ignore[assignment]
    name_change = serializers.ChoiceField(
        [meaning.value for meaning in Meaning],
        required=False,
        help_text="What a changed name in `players` is. Without it, only a name like the old one is a spelling.",
    )

    class Meta:
        model = Entry
        fields = ("name", "players", "name_change", *DETAILS, "play_off_place")


class SubstitutionSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(read_only=True)
    position = serializers.IntegerField(source="member.position", min_value=0, max_value=1, help_text="From 0.")
    player = serializers.CharField(max_length=limits.NAME_LENGTH)
    first_round = fields.round_number()
    last_round = fields.round_number(default=None, allow_null=True)


class EntrySerializer(NewEntrySerializer):
    name = serializers.CharField()
    skips = serializers.SlugRelatedField(source="absences", slug_field="round_number", many=True, read_only=True)  # type: ignore[var-annotated]
    substitutes = SubstitutionSerializer(source="substitutions", many=True)

    class Meta:
        model = Entry
        fields = (
            *NewEntrySerializer.Meta.fields,
            *("play_off_place", "checked_in_at", "withdrawn_at", "skips", "substitutes"),
        )


class ReturnedEntrySerializer(EntrySerializer):
    overbooked_by = serializers.IntegerField(source="event.overbooked_by", help_text="Entries over the capacity.")

    class Meta:
        model = Entry
        fields = (*EntrySerializer.Meta.fields, "overbooked_by")


class EntryView(DeskView):
    def shown(self, number: int, status: int = 200) -> Response:
        return Response(EntrySerializer(find_entry(self.event, number)).data, status)


class EntryList(EntryView):
    public = True

    @operation(TAG, "All entries", None, ListingSerializer(many=True), operation_id="events_entries_list")
    def get(self, request: Request, slug: str) -> Response:
        return Response(ListingSerializer(entry_names(self.event).values(), many=True).data)

    @operation(TAG, "Add an entry, also a late one", NewEntrySerializer, {201: EntrySerializer})
    def post(self, request: Request, slug: str) -> Response:
        entry = entries.add_entry(self.event, self.by, entries.NewEntry(**validated(NewEntrySerializer, request)))
        return self.shown(entry.number, 201)


class EntryDetail(EntryView):
    @operation(TAG, "One entry, with its contact details", None, EntrySerializer)
    def get(self, request: Request, slug: str, number: int) -> Response:
        return self.shown(number)

    @operation(TAG, "Change an entry", EntryChangeSerializer, EntrySerializer)
    def patch(self, request: Request, slug: str, number: int) -> Response:
        changes = validated(EntryChangeSerializer, request, partial=True)
        entry = find_entry(self.event, number)
        if meaning := changes.pop("name_change", None):
            changes["meanings"] = {player.pk: Meaning(meaning) for player in entry.players}
        entries.update_entry(entry, self.by, as_volunteer=not (self.actor and self.actor.is_organiser), **changes)
        return self.shown(number)

    @operation(TAG, "Delete an entry that never played")
    def delete(self, request: Request, slug: str, number: int) -> Response:
        self.organisers_only()
        entries.delete_entry(find_entry(self.event, number), self.by)
        return Response(status=204)


class Withdrawal(EntryView):
    @operation(TAG, "Withdraw an entry", Reasoned, EntrySerializer)
    def post(self, request: Request, slug: str, number: int) -> Response:
        attendance.set_withdrawn(find_entry(self.event, number), self.by, **validated(Reasoned, request))
        return self.shown(number)

    @operation(TAG, "Undo a withdrawal, also if all places are taken", None, ReturnedEntrySerializer)
    def delete(self, request: Request, slug: str, number: int) -> Response:
        attendance.set_withdrawn(find_entry(self.event, number), self.by, withdrawn=False)
        return Response(ReturnedEntrySerializer(find_entry(self.event, number)).data)


class Skip(EntryView):
    @operation(TAG, "Let an entry skip a round", None, EntrySerializer)
    def put(self, request: Request, slug: str, number: int, round_number: int) -> Response:
        attendance.set_skipping(find_entry(self.event, number), self.by, round_number)
        return self.shown(number)

    @operation(TAG, "Let it play that round after all", None, EntrySerializer)
    def delete(self, request: Request, slug: str, number: int, round_number: int) -> Response:
        attendance.set_skipping(find_entry(self.event, number), self.by, round_number, skipping=False)
        return self.shown(number)


class Substitutes(EntryView):
    @operation(TAG, "Add a substitute", SubstitutionSerializer, {201: EntrySerializer})
    def post(self, request: Request, slug: str, number: int) -> Response:
        asked = validated(SubstitutionSerializer, request)
        attendance.substitute(find_entry(self.event, number), self.by, asked.pop("member")["position"], **asked)
        return self.shown(number, 201)


class Substitute(EntryView):
    @operation(TAG, "Remove a substitute", None, EntrySerializer)
    def delete(self, request: Request, slug: str, number: int, pk: int) -> Response:
        substitution = get_object_or_404(Substitution, pk=pk, member__entry=find_entry(self.event, number))
        attendance.cancel_substitution(substitution, self.by)
        return self.shown(number)
