"""Many players' private links at once: on cards, or in a spreadsheet for a mailing."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.documents import Document
from tournaments.domain.entries.members import players_of
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.hall.paper.cards import CARDS_A_SHEET
from tournaments.domain.hall.paper.printout import MOST_AT_ONCE, SHEETS_A_PART, in_sheets, lazy_qr_code
from tournaments.domain.ratings.read import shows_example
from tournaments.models import Event, Organisation, Player, PlayerPage

LAYOUT = "tournaments/careers/cards.typ"


def recipients(organisation: Organisation, event: Event | None) -> QuerySet[Player]:
    """The players of one event or, without one, of all. The made-up ones are left out once there are real results."""
    events = Q(entry__event=event) if event else Q(entry__event__organisation=organisation)
    if not event and not shows_example(organisation):
        events &= Q(entry__event__simulated=False)
    return organisation.players.filter(pk__in=players_of(events), erased=False)


def pages_of(players: QuerySet[Player]) -> list[PlayerPage]:
    return list(PlayerPage.objects.filter(player__in=players).select_related("player").order_by("player__name", "pk"))


def address_of(page: PlayerPage, site: str) -> str:
    return site + reverse("own-page", args=[page.secret])


def links_sheet(pages: Sequence[PlayerPage], site: str) -> list[list[str]]:
    return [[_("Name"), _("Private link")], *([page.player.name, address_of(page, site)] for page in pages)]


def cards_in_parts(pages: Sequence[PlayerPage], site: str) -> list[Document]:
    """A card with a QR code for each link, as `joined_pdf` takes them."""
    if not pages:
        raise Conflict(_("There is nothing to print here yet."), "nothing-to-print")
    if len(pages) > MOST_AT_ONCE:
        message = _("At most %(most)s cards are printed at once. Choose one event, or download the list.")
        raise BadInput(message % {"most": MOST_AT_ONCE})
    cards = [{"name": page.player.name, "qr": lazy_qr_code(address_of(page, site))} for page in pages]
    words = {
        "title": _("Your own page"),
        "event": "Keezen",
        "scan": _("Scan for your results, your partners and your rating."),
        "keep": _("Keep this card to yourself."),
    }
    parts = in_sheets(in_sheets(cards, CARDS_A_SHEET), SHEETS_A_PART)
    return [Document(LAYOUT, {**words, "sheets": part}) for part in parts]
