"""Check-in, and the cards of entries."""

from typing import Any

from django.http import Http404
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.base import DeskView, Refusal, validated
from tournaments.domain.entries.entries import update_entry
from tournaments.domain.hall import check_in
from tournaments.domain.registration import mail
from tournaments.models import Entry
from tournaments.web.addresses import full_address, site_of
from tournaments.web.lookup import find_entry


class ArrivalSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField(read_only=True)
    name = serializers.CharField(read_only=True)
    present = serializers.BooleanField(required=False)
    paid = serializers.BooleanField(required=False)


class HeadCountSerializer(serializers.Serializer[Any]):
    expected = serializers.IntegerField()
    present = serializers.IntegerField()
    missing = serializers.IntegerField()
    unpaid = serializers.IntegerField()
    entries = ArrivalSerializer(many=True)


class ScanSerializer(serializers.Serializer[Any]):
    scanned = serializers.CharField(max_length=300, help_text="An entry's number, its code or the link on its card.")


class EntryCardSerializer(serializers.ModelSerializer[Entry]):
    link = serializers.SerializerMethodField()

    class Meta:
        model = Entry
        fields = ["number", "name", "code", "link"]

    def get_link(self, entry: Entry) -> str:
        return full_address(self.context["request"], reverse("team-page", args=[entry.code]))


def _arrival(entry: Entry) -> dict[str, Any]:
    return {"number": entry.number, "name": entry.name, "present": entry.checked_in_at is not None, "paid": entry.paid}


class CheckInView(DeskView):
    @extend_schema(tags=["check-in"], summary="Who is in, and who has paid", responses=HeadCountSerializer)
    def get(self, request: Request, slug: str) -> Response:
        entries = [_arrival(entry) for entry in check_in.staying_entries(self.event)]
        return Response({**check_in.head_count(self.event), "entries": entries})

    @extend_schema(
        tags=["check-in"], summary="Check in", request=ScanSerializer, responses={200: ArrivalSerializer, 409: Refusal}
    )
    def post(self, request: Request, slug: str) -> Response:
        entry = check_in.identify(self.event, validated(ScanSerializer, request)["scanned"])
        if entry is None:
            raise Http404
        check_in.set_checked_in(entry, self.by)
        return Response(_arrival(entry))


class ArrivalView(DeskView):
    @extend_schema(
        tags=["check-in"],
        summary="Tick an entry off as present or paid, or undo that",
        request=ArrivalSerializer,
        responses={200: ArrivalSerializer, 409: Refusal},
    )
    def patch(self, request: Request, slug: str, number: int) -> Response:
        entry, ticks = find_entry(self.event, number), validated(ArrivalSerializer, request)
        if "present" in ticks:
            check_in.set_checked_in(entry, self.by, ticks["present"])
        if "paid" in ticks:
            update_entry(entry, self.by, paid=ticks["paid"])
        return Response(_arrival(entry))


class CardView(DeskView):
    @extend_schema(tags=["check-in"], summary="An entry's code and private link", responses=EntryCardSerializer)
    def get(self, request: Request, slug: str, number: int) -> Response:
        return Response(EntryCardSerializer(find_entry(self.event, number), context={"request": request}).data)


class ReplaceCardView(DeskView):
    @extend_schema(tags=["check-in"], summary="Replace a leaked link", request=None, responses=EntryCardSerializer)
    def post(self, request: Request, slug: str, number: int) -> Response:
        entry = find_entry(self.event, number)
        check_in.replace_link(entry, self.by)
        return Response(EntryCardSerializer(entry, context={"request": request}).data)


class MailCardView(DeskView):
    @extend_schema(tags=["check-in"], summary="Mail the card again", request=None, responses={202: None, 409: Refusal})
    def post(self, request: Request, slug: str, number: int) -> Response:
        mail.mail_card(find_entry(self.event, number), self.by, site_of(request))
        return Response(status=202)
