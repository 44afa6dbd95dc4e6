"""The secret in the QR code that brings a result and its article to a phone that is not signed in."""

import datetime

from django.core.signing import BadSignature, TimestampSigner
from django.http import HttpRequest
from django.utils.translation import get_language

from tournaments.domain.sharing.articles import Shared
from tournaments.domain.sharing.events import SharedEvent
from tournaments.domain.sharing.seasons import SharedSeason
from tournaments.models import Championship, Event
from tournaments.web.throttling import Guess, throttle

LIFETIME = datetime.timedelta(hours=24)


def _signer() -> TimestampSigner:
    return TimestampSigner(salt="sharing", sep=".")


def secret_for(shared: Shared) -> str:
    """Names the result, and the present language, in which the phone gets it too."""
    if isinstance(shared, SharedEvent):
        return _signer().sign(f"e_{shared.event.pk}_{shared.after or 0}_{get_language()}")
    return _signer().sign(f"c_{shared.championship.pk}_{int(shared.final)}_{get_language()}")


def shared_by(request: HttpRequest, secret: str) -> tuple[Shared, str] | None:
    """What the secret opens, as the public may see it, and its language. None if it is wrong or too old."""
    throttle(request, Guess.LINK, secret)
    try:
        kind, pk, detail, language = _signer().unsign(secret, max_age=LIFETIME).split("_")
    except BadSignature:
        return None
    if kind == "e":
        event = Event.objects.filter(pk=pk).first()
        return (SharedEvent(event, int(detail) or None), language) if event else None
    championship = Championship.objects.filter(pk=pk).first()
    return (SharedSeason(championship, detail == "1"), language) if championship else None
