"""A table's result, and the reports about it."""

from typing import Any

from django.http import Http404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import fields
from tournaments.api.base import EventView, validated
from tournaments.api.fields import Reasoned, operation
from tournaments.domain.results import results
from tournaments.domain.results.slips import outlier_warning
from tournaments.models import Report, Role
from tournaments.permissions import ALL_STAFF
from tournaments.ranking import ENDINGS, Slip
from tournaments.web.lookup import find_table

TAG = "Results"


class TableSlipSerializer(serializers.Serializer[Any]):
    """Only describes a slip: `Slip.from_json` reads it. Figures are keyed by the first entry of each side."""

    ended = serializers.ChoiceField(list(ENDINGS), required=False)
    pawns = serializers.DictField(child=serializers.IntegerField(), required=False)
    points = serializers.DictField(child=fields.Points(), required=False)
    absent = fields.entry_numbers(required=False)
    order = fields.entry_numbers(required=False, help_text="Best first, where the figures do not decide.")


class ResultCorrectionSerializer(Reasoned):
    replaces = serializers.IntegerField(default=None, allow_null=True, help_text="The version that this corrects.")


class NewResultSerializer(TableSlipSerializer, ResultCorrectionSerializer):
    pass


class ResultSerializer(TableSlipSerializer):
    version = serializers.IntegerField()
    warning = serializers.CharField(required=False, help_text="After a PUT, if the points look like a typing error.")


class Result(EventView):
    public = True
    writers = (Role.DESK,)

    @operation(TAG, "The result that counts; 404 if there is none, or if it is held back", None, ResultSerializer)
    def get(self, request: Request, slug: str, round_number: int, number: int) -> Response:
        table = find_table(self.event, round_number, number)
        if (result := table.result) and self.visibility.shows(table):
            return Response({**result.slip, "version": result.version})
        raise Http404

    @operation(TAG, "Enter or correct the result", NewResultSerializer, ResultSerializer)
    def put(self, request: Request, slug: str, round_number: int, number: int) -> Response:
        table = find_table(self.event, round_number, number, drafts=True)
        slip = Slip.from_json(request.data)
        correction = validated(ResultCorrectionSerializer, request)
        is_organiser = bool(self.actor and self.actor.is_organiser)
        result = results.record_result(table, self.by, slip, even_if_finished=is_organiser, **correction)
        warning = outlier_warning(table, slip)
        return Response({**result.slip, "version": result.version, **({"warning": warning} if warning else {})})


class RemoveResult(EventView):
    writers = (Role.DESK,)

    @operation(TAG, "Remove a result that was entered at the wrong table", ResultCorrectionSerializer)
    def post(self, request: Request, slug: str, round_number: int, number: int) -> Response:
        table = find_table(self.event, round_number, number)
        results.remove_result(table, self.by, **validated(ResultCorrectionSerializer, request))
        return Response(status=204)


class TableReportSerializer(serializers.ModelSerializer[Report]):
    state = serializers.CharField(help_text=", ".join(Report.State.values))
    source = serializers.CharField(help_text=", ".join(Report.Source.values))  # type: ignore[assignment]

    class Meta:
        model = Report
        fields = ("slip", "state", "version", "source", "who", "confirmed_by", "reason", "at")


class Reports(EventView):
    readers = ALL_STAFF

    @operation(TAG, "Every report and version, oldest first", None, TableReportSerializer(many=True))
    def get(self, request: Request, slug: str, round_number: int, number: int) -> Response:
        reports = find_table(self.event, round_number, number).reports.all()
        return Response(TableReportSerializer(reports, many=True).data)


class DismissReports(EventView):
    writers = ALL_STAFF

    @operation(TAG, "Set the open reports aside", Reasoned)
    def post(self, request: Request, slug: str, round_number: int, number: int) -> Response:
        results.dismiss_reports(find_table(self.event, round_number, number), self.by, **validated(Reasoned, request))
        return Response(status=204)
