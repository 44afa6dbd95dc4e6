"""Making, adapting and finishing events."""

from typing import Any

from rest_framework import exceptions, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.engine import make_rules
from tournaments import limits
from tournaments.api.base import EventView, validated, validated_query
from tournaments.api.events import serializers as shapes
from tournaments.api.fields import Anyway, operation
from tournaments.domain.events import lifecycle, settings
from tournaments.domain.events.audit import find_entries
from tournaments.models import Account, AuditEntry, Event, Role, Staff

TAG = "Events"


def _shown(event: Event, status: int = 200) -> Response:
    return Response(shapes.EventSerializer(event).data, status)


class EventList(APIView):
    public = True

    @operation(
        TAG,
        "Your events; without a token, the public ones",
        None,
        shapes.EventSerializer(many=True),
        operation_id="events_list",
    )
    def get(self, request: Request) -> Response:
        if isinstance(request.user, Account):
            found = Event.objects.filter(organisation=request.user.organisation_id)
        else:
            found = Event.objects.public().filter(archived=False)
        return Response(shapes.EventSerializer(found.prefetch_related("stages"), many=True).data)

    @operation(TAG, "Make an event", shapes.NewEventSerializer, {201: shapes.EventSerializer})
    def post(self, request: Request) -> Response:
        if not isinstance(request.user, Account):
            raise exceptions.PermissionDenied if isinstance(request.auth, Staff) else exceptions.NotAuthenticated
        asked = validated(shapes.NewEventSerializer, request)
        # Most programs name no language, which says nothing about the event.
        asked.setdefault("language", "nl")
        preset = shapes.preset_from(asked)
        return _shown(
            lifecycle.create_event(request.user.organisation, request.user.username, preset=preset, **asked), 201
        )


class EventDetail(EventView):
    public = True

    @operation(TAG, "An event and its settings", None, shapes.EventSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return _shown(self.event)

    @operation(TAG, "Change details, scoring or tie-breaks", shapes.EventChangeSerializer, shapes.EventSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        settings.update_event(self.event, self.by, **validated(shapes.EventChangeSerializer, request, partial=True))
        return _shown(self.event)

    @operation(TAG, "Delete an event that has no results")
    def delete(self, request: Request, slug: str) -> Response:
        lifecycle.delete_event(self.event, self.by)
        return Response(status=204)


class StagesSerializer(serializers.Serializer[Any]):
    stages = shapes.StageSerializer(many=True, max_length=limits.STAGES)  # type: ignore[call-arg]


class Stages(EventView):
    @operation(TAG, "Set the stages and their rounds", StagesSerializer, shapes.EventSerializer)
    def put(self, request: Request, slug: str) -> Response:
        settings.set_stages(self.event, self.by, validated(StagesSerializer, request)["stages"])
        return _shown(self.event)


class Rules(EventView):
    @operation(TAG, "Set or correct the game rules", shapes.RulesCorrectionSerializer, shapes.EventSerializer)
    def put(self, request: Request, slug: str) -> Response:
        asked = validated(shapes.RulesCorrectionSerializer, request)
        preset, seats = asked.get("rules", self.event.rules_preset), asked.get("seats", self.event.seats)
        settings.set_rules(self.event, self.by, make_rules(preset, seats, asked.get("options")), asked["reason"])
        return _shown(self.event)


class Finish(EventView):
    @operation(TAG, "Finish the event", Anyway, shapes.EventSerializer)
    def post(self, request: Request, slug: str) -> Response:
        lifecycle.finish_event(self.event, self.by, **validated(Anyway, request))
        return _shown(self.event)


class Reopen(EventView):
    @operation(TAG, "Reopen a finished event", None, shapes.EventSerializer)
    def post(self, request: Request, slug: str) -> Response:
        lifecycle.reopen_event(self.event, self.by)
        return _shown(self.event)


class AuditSerializer(serializers.ModelSerializer[AuditEntry]):
    class Meta:
        model = AuditEntry
        fields = ("at", "who", "action", "round_number", "table_number", "entry_number", "before", "after", "reason")


class AuditFilter(serializers.Serializer[Any]):
    round_number = serializers.IntegerField(min_value=1, max_value=9_999_999, required=False)
    table_number = serializers.IntegerField(min_value=1, max_value=9_999_999, required=False)
    entry_number = serializers.IntegerField(
        min_value=1, max_value=9_999_999, required=False, help_text="Also finds what happened at its tables."
    )


class Audit(EventView):
    readers = (Role.REFEREE,)

    @operation(TAG, "The audit trail, latest first", None, AuditSerializer(many=True), parameters=[AuditFilter])
    def get(self, request: Request, slug: str) -> Response:
        asked = validated_query(AuditFilter, request)
        return Response(AuditSerializer(find_entries(self.event, **asked), many=True).data)
