"""Fees: how they are paid, who owes what, and ticking payments off."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import limits
from tournaments.api.base import EventView, GivesFiles, PrivateView, Refusal, validated
from tournaments.domain.events.settings import update_event
from tournaments.domain.registration import fees, payments
from tournaments.domain.registration.transfers import transfer_code
from tournaments.forms.fees import FeeSettingsForm
from tournaments.models import Event
from tournaments.web.fees import fees_download
from tournaments.web.lookup import find_team

TAGS = ["registration"]


def _amount(help_text: str) -> serializers.DecimalField:
    return serializers.DecimalField(max_digits=14, decimal_places=2, help_text=help_text)


class FeeSettingsSerializer(serializers.ModelSerializer[Event]):
    class Meta:
        model = Event
        fields = FeeSettingsForm.FIELDS


class FeeSerializer(serializers.Serializer[Any]):
    reference = serializers.CharField()
    name = serializers.CharField()
    entry = serializers.IntegerField(source="entry.number", allow_null=True)
    amount = _amount("The whole fee, or a single's half.")
    paid = _amount("What is ticked off.")
    owed = _amount("Nothing without a place.")
    surplus = _amount("Paid twice, or by somebody who has left.")
    pay_by = serializers.DateField(allow_null=True)
    overdue = serializers.BooleanField(source="is_overdue")


class TransferSerializer(serializers.Serializer[Any]):
    iban = serializers.CharField()
    account_holder = serializers.CharField()
    payment_link = serializers.CharField()
    qr_code = serializers.CharField(allow_null=True, help_text="An SVG as a `data:` address, for a bank's app.")


class OwnFeeSerializer(FeeSerializer):
    currency = serializers.CharField(source="event.currency")
    pay_to = serializers.SerializerMethodField(help_text="Null unless something is owed.")

    @extend_schema_field(TransferSerializer(allow_null=True))
    def get_pay_to(self, fee: fees.Fee) -> dict[str, str | None] | None:
        if not fee.owed:
            return None
        code = transfer_code(fee)
        details = {name: getattr(fee.event, name) for name in ("iban", "account_holder", "payment_link")}
        return details | {"qr_code": code.svg_data_uri(light="#fff") if code else None}


class FeeTotalsSerializer(serializers.Serializer[Any]):
    paid = _amount("By those with a place.")
    owed = _amount("By those with a place.")
    overdue = _amount("The part of `owed` that is late.")
    surplus = _amount("Paid twice, or by those who have left.")
    in_advance = _amount("Paid by those who wait.")


class FeeListSerializer(serializers.Serializer[Any]):
    currency = serializers.CharField()
    totals = FeeTotalsSerializer()
    fees = FeeSerializer(many=True)


class PaymentsSerializer(serializers.Serializer[Any]):
    mark = serializers.ChoiceField(list(payments.MARKS))
    references = serializers.ListField(child=serializers.CharField(max_length=20), max_length=limits.ENTRIES)


def _fee_list(event: Event) -> Response:
    every = fees.fees_of(event)
    return Response(FeeListSerializer({"currency": event.currency, "totals": fees.totals(every), "fees": every}).data)


class FeeSettingsView(EventView):
    @extend_schema(tags=TAGS, summary="The fee, and how it is paid", responses=FeeSettingsSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return Response(FeeSettingsSerializer(self.event).data)

    @extend_schema(tags=TAGS, summary="Change them", request=FeeSettingsSerializer, responses=FeeSettingsSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        update_event(self.event, self.by, **validated(FeeSettingsSerializer, request, partial=True))
        return self.get(request, slug)


class FeesView(EventView):
    @extend_schema(tags=TAGS, summary="What is paid and owed, by reference", responses=FeeListSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return _fee_list(self.event)

    @extend_schema(
        tags=TAGS,
        summary="Mark fees as paid, unpaid or paid back",
        request=PaymentsSerializer,
        responses={200: FeeListSerializer, 409: Refusal},
    )
    def post(self, request: Request, slug: str) -> Response:
        data = validated(PaymentsSerializer, request)
        payments.MARKS[data["mark"]](self.event, self.by, data["references"])
        return _fee_list(self.event)


class FeesDownloadView(GivesFiles, EventView):
    @extend_schema(tags=TAGS, summary="The fees as `xlsx` or `csv`", responses={(200, "*/*"): OpenApiTypes.BINARY})
    def get(self, request: Request, slug: str, kind: str) -> HttpResponse:
        return fees_download(self.event, kind)


class TeamFeesView(PrivateView):
    @extend_schema(tags=TAGS, summary="What a team owes, and how to pay", responses=OwnFeeSerializer(many=True))
    def get(self, request: Request, code: str) -> Response:
        return Response(OwnFeeSerializer(fees.fees_of_entry(find_team(request, code)), many=True).data)
