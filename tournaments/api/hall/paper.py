"""The printouts, as PDFs in the language of Accept-Language."""

from collections.abc import Collection
from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.request import Request

from tournaments.api.base import EventView, GivesFiles, validated_query
from tournaments.api.fields import entry_number, operation
from tournaments.domain.hall.paper.cards import cards
from tournaments.domain.hall.paper.certificates import certificates
from tournaments.domain.hall.paper.log_sheet import MOST_SHEETS, log_sheet
from tournaments.domain.hall.paper.printout import Span
from tournaments.domain.hall.paper.route_cards import route_cards
from tournaments.domain.hall.paper.slips import all_slips, blank_slips, slips
from tournaments.domain.hall.paper.standings import standings
from tournaments.domain.hall.paper.table_list import ORDERS, table_list
from tournaments.domain.hall.paper.table_numbers import table_numbers
from tournaments.models import Role
from tournaments.permissions import ALL_STAFF
from tournaments.web.addresses import site_of
from tournaments.web.lookup import find_round
from tournaments.web.printouts import pdf_response

Query = serializers.Serializer[Any]


class SpanQuery(Query):
    first = entry_number(required=False, help_text="From this number.")
    last = entry_number(required=False, help_text="Up to and including this number.")


class CertificatesQuery(SpanQuery):
    everyone = serializers.BooleanField(default=False, help_text="For every place, and not only for the prizes.")


class OrderQuery(Query):
    order = serializers.ChoiceField(ORDERS, default="table")


class LogSheetQuery(Query):
    seats = serializers.IntegerField(min_value=2, max_value=8, required=False, help_text="For a smaller table.")
    sheets = serializers.IntegerField(min_value=1, max_value=MOST_SHEETS, required=False)


def gives_pdf(summary: str, *query: type[Query]) -> Any:
    return operation("Paper", summary, None, {(200, "application/pdf"): OpenApiTypes.BINARY}, parameters=[*query])


class PrintoutView(GivesFiles, EventView):
    readers: Collection[str] = ALL_STAFF

    def asked(self, query: type[Query]) -> dict[str, Any]:
        return validated_query(query, self.request)

    def span(self) -> Span:
        return Span(**self.asked(SpanQuery))


class SlipsView(PrintoutView):
    @gives_pdf("A round's score slips", SpanQuery)
    def get(self, request: Request, slug: str, number: int) -> HttpResponse:
        return pdf_response(slips(find_round(self.event, number, drafts=True), site_of(request), self.span()))


class AllSlipsView(PrintoutView):
    @gives_pdf("The score slips of all rounds that were drawn ahead", SpanQuery)
    def get(self, request: Request, slug: str) -> HttpResponse:
        return pdf_response(all_slips(self.event, site_of(request), self.span()))


class RouteCardsView(PrintoutView):
    @gives_pdf("Each entry's tables in all rounds that are drawn", SpanQuery)
    def get(self, request: Request, slug: str) -> HttpResponse:
        return pdf_response(route_cards(self.event, self.span()))


class BlankSlipsView(PrintoutView):
    @gives_pdf("A sheet of blank score slips")
    def get(self, request: Request, slug: str) -> HttpResponse:
        return pdf_response(blank_slips(self.event))


class CardsView(PrintoutView):
    readers = (Role.DESK,)

    @gives_pdf("The entries' cards, with their private codes", SpanQuery)
    def get(self, request: Request, slug: str) -> HttpResponse:
        return pdf_response(cards(self.event, site_of(request), self.span()))


class TableNumbersView(PrintoutView):
    @gives_pdf("The table numbers", SpanQuery)
    def get(self, request: Request, slug: str) -> HttpResponse:
        return pdf_response(table_numbers(self.event, self.span()))


class TableListView(PrintoutView):
    @gives_pdf("Who sits where in a round", OrderQuery)
    def get(self, request: Request, slug: str, number: int) -> HttpResponse:
        return pdf_response(table_list(find_round(self.event, number, drafts=True), **self.asked(OrderQuery)))


class StandingsView(PrintoutView):
    @gives_pdf("The standings for the wall, also while they are held back")
    def get(self, request: Request, slug: str) -> HttpResponse:
        return pdf_response(standings(self.event))


class CertificatesView(PrintoutView):
    @gives_pdf("Certificates", CertificatesQuery)
    def get(self, request: Request, slug: str) -> HttpResponse:
        for_everyone = self.asked(CertificatesQuery)["everyone"]
        return pdf_response(certificates(self.event, self.span(), for_everyone=for_everyone))


class LogSheetView(PrintoutView):
    @gives_pdf("The sheet on which a game is written down", LogSheetQuery)
    def get(self, request: Request, slug: str) -> HttpResponse:
        asked = self.asked(LogSheetQuery)
        return pdf_response(log_sheet(self.event, asked.get("seats"), asked.get("sheets")))
