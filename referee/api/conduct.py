"""Notes on conduct, their sanctions, and spot checks."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from referee.api.cases.cases import RefereeView
from referee.api.cases.serializers import AtTable, RefereeCase, text, whole
from referee.domain.conduct import notes, spot_checks
from referee.models import ConductNote, SpotCheck
from referee.web.lookup import find_case, find_note, find_spot_check
from tournaments.api.base import validated
from tournaments.api.events.serializers import SanctionSerializer
from tournaments.api.fields import operation
from tournaments.web.lookup import find_round, find_table

TAG = "conduct"


class NoteSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="note.pk")
    round = serializers.IntegerField(source="note.table.round.number")
    table = serializers.IntegerField(source="note.table.number")
    entry = serializers.IntegerField(source="note.entry.number")
    player = serializers.IntegerField(source="note.place", help_text="1 or 2, within the entry.")
    name = serializers.CharField(source="note.name")
    offence = serializers.CharField(source="note.offence")
    house_rule = serializers.CharField(source="note.house_rule")
    who = serializers.CharField(source="note.who")
    at = serializers.DateTimeField(source="note.at")
    count = serializers.IntegerField(help_text="Which offence of this player in the event it is, from 1.")
    proposal = SanctionSerializer(allow_null=True, help_text="The step of the ladder, until a sanction is given.")
    case = serializers.IntegerField(source="note.case_id", allow_null=True, help_text="The id of the sanction's case.")


class NewNoteSerializer(serializers.Serializer[Any]):
    entry = whole()
    player = whole(default=1, help_text="1 or 2, within the entry.")
    offence = serializers.CharField(help_text=", ".join(ConductNote.Offence.values))
    house_rule = text(required=False, allow_blank=True, help_text="For house-rule: that line of the house rules.")


class ProposalSerializer(serializers.Serializer[Any]):
    """Send the note's `proposal` back as you got it. If it has changed, the answer is 409 with the code `stale`."""

    kind = serializers.CharField()
    points = serializers.DecimalField(12, 2, required=False)


class SpotCheckSerializer(AtTable, serializers.ModelSerializer[SpotCheck]):
    class Meta:
        model = SpotCheck
        fields = ["round", "table", "who", "at", "checked_by", "checked_at"]


class LotSerializer(serializers.Serializer[Any]):
    count = serializers.IntegerField(min_value=1, max_value=spot_checks.MOST_AT_ONCE)


class NotesView(RefereeView):
    @operation(TAG, "List the notes on conduct, latest first", answers=NoteSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return Response(NoteSerializer(notes.notes_of(self.event), many=True).data)


class NewNoteView(RefereeView):
    @operation(TAG, "Note an offence", NewNoteSerializer, {200: NoteSerializer, 201: NoteSerializer})
    def post(self, request: Request, slug: str, round_number: int, number: int) -> Response:
        table = find_table(self.event, round_number, number)
        noted, is_new = notes.note_offence(table, self.by, **validated(NewNoteSerializer, request))
        return Response(NoteSerializer(noted).data, 201 if is_new else 200)


class NoteView(RefereeView):
    @operation(TAG, "Give a note", answers=NoteSerializer)
    def get(self, request: Request, slug: str, pk: int) -> Response:
        return Response(NoteSerializer(notes.with_record(find_note(self.event, pk))).data)

    @operation(TAG, "Remove a note")
    def delete(self, request: Request, slug: str, pk: int) -> Response:
        notes.remove_note(find_note(self.event, pk), self.by)
        return Response(status=204)


class SanctionView(RefereeView):
    @operation(TAG, "Give the sanction that a note proposes", ProposalSerializer, RefereeCase)
    def post(self, request: Request, slug: str, pk: int) -> Response:
        case = notes.give_sanction(find_note(self.event, pk), self.by, **validated(ProposalSerializer, request))
        return Response(RefereeCase(find_case(self.event, case.pk)).data)


class SpotChecksView(RefereeView):
    @operation(TAG, "List a round's spot checks", answers=SpotCheckSerializer(many=True))
    def get(self, request: Request, slug: str, number: int) -> Response:
        checks = spot_checks.spot_checks_of(find_round(self.event, number))
        return Response(SpotCheckSerializer(checks, many=True).data)

    @operation(TAG, "Draw tables by lot for a spot check", LotSerializer, {201: SpotCheckSerializer(many=True)})
    def post(self, request: Request, slug: str, number: int) -> Response:
        round_ = find_round(self.event, number)
        drawn = spot_checks.draw_spot_checks(round_, self.by, **validated(LotSerializer, request))
        return Response(SpotCheckSerializer(drawn, many=True).data, 201)


class CheckedView(RefereeView):
    @operation(TAG, "Say that a spot check is done", answers=SpotCheckSerializer)
    def post(self, request: Request, slug: str, round_number: int, number: int) -> Response:
        check = find_spot_check(self.event, round_number, number)
        spot_checks.mark_checked(check, self.by)
        return Response(SpotCheckSerializer(check).data)
