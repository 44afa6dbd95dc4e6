"""The fees as a spreadsheet, for the page and the API alike."""

from django.http import HttpResponse
from django.utils.translation import gettext as _

from tournaments.domain.registration.fees import fees_of
from tournaments.formatting import Cell
from tournaments.models import Event
from tournaments.web.spreadsheets import spreadsheet_response


def fees_download(event: Event, kind: str) -> HttpResponse:
    amounts = [f"{title} ({event.currency})" for title in (_("Paid"), _("Still to pay"), _("To pay back"))]
    rows: list[list[Cell]] = [[_("Payment reference"), _("Number"), _("Name"), *amounts, _("Last day to pay")]]
    rows += [
        [
            fee.reference,
            fee.entry.number if fee.entry else None,
            fee.name,
            *map(float, (fee.paid, fee.owed, fee.surplus)),
            str(fee.pay_by) if fee.owed and fee.pay_by else None,
        ]
        for fee in fees_of(event)
    ]
    return spreadsheet_response(f"{event.slug}-fees", kind, rows)
