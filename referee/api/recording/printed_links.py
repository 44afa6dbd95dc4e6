"""The recorders' links of a round, as a PDF."""

from django.http import HttpResponse
from rest_framework.request import Request

from referee.domain.recording.printed_links import printed_links
from tournaments.api.hall.paper import PrintoutView, SpanQuery, gives_pdf
from tournaments.web.addresses import site_of
from tournaments.web.lookup import find_round
from tournaments.web.printouts import pdf_response


class PrintedLinksView(PrintoutView):
    @gives_pdf("The recorders' links that a round has, as cards", SpanQuery)
    def get(self, request: Request, slug: str, number: int) -> HttpResponse:
        printout, _missing = printed_links(find_round(self.event, number), site_of(request), self.span())
        return pdf_response(printout)
