"""A certificate for each prize winner, or for every place."""

from django.db.models import prefetch_related_objects
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.domain.hall.paper.printout import LAYOUTS, Data, Printout, Span, batch
from tournaments.domain.hall.prize_giving import Award, Winner, all_places, awards
from tournaments.models import Entry, Event


def certificates(event: Event, span: Span, *, for_everyone: bool = False) -> Printout:
    """`span` counts the certificates, from the best place on."""
    prizes = all_places(event) if for_everyone else awards(event)[::-1]
    earned = [(award, winner) for award in prizes for winner in award.winners]
    numbers = span.numbers()
    numbered = [(number, *each) for number, each in enumerate(earned, 1) if number in numbers]
    chosen, rest_from = batch(numbered, lambda each: each[0])
    prefetch_related_objects([winner.entry for _number, _award, winner in chosen], *Entry.PEOPLE)
    sheets = [_certificate(award, winner) for _number, award, winner in chosen]
    words = {
        "kind": _("Certificate"),
        "dateline": ", ".join(
            filter(None, [event.location, "" if event.undated else date_format(event.date, "j F Y")])
        ),
        "signature": _("On behalf of the organisers"),
    }
    variant = f"{_('Everyone') if for_everyone else ''} {span}"
    return Printout(event, f"{LAYOUTS}/certificates.typ", _("Certificates"), sheets, words, variant, rest_from)


def _certificate(award: Award, winner: Winner) -> Data:
    moved_up = _("Place %(rank)s in the standings, which also list those who withdrew.") % {"rank": winner.rank}
    return {
        "prize": award.slot.name or award.earned_by,
        "earned_by": award.earned_by if award.slot.name else "",
        "reason": award.reason,
        "name": winner.entry.name,
        "byline": winner.entry.byline,
        "remark": moved_up if award.is_for_a_place and winner.rank != award.value else "",
    }
