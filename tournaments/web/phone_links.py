"""The secret in the QR code that brings a result and its article to a phone that is not signed in."""

import datetime
import re

from django.core.signing import BadSignature, TimestampSigner
from django.http import HttpRequest
from django.utils.translation import get_language

from tournaments.domain.sharing.articles import Shared
from tournaments.domain.sharing.events import SharedEvent
from tournaments.domain.sharing.seasons import SharedSeason
from tournaments.models import Account, Championship, Event, Staff
from tournaments.web.throttling import Guess, throttle

LIFETIME = datetime.timedelta(hours=24)
# An event or a championship, its round or whether it is final, an account or staff, and the language.
NAMES = re.compile(r"([ec])_(\d{1,18})_(\d{1,9})_([as])(\d{1,18})_([a-z-]+)\.", re.ASCII)


def _signer(shared: Shared, giver: Account | Staff) -> TimestampSigner:
    """A link ends with its giver's access, and never opens what a restore puts under the same id."""
    subject = shared.event.uuid if isinstance(shared, SharedEvent) else shared.championship.slug
    access = giver.secret if isinstance(giver, Staff) else giver.get_session_auth_hash()
    return TimestampSigner(salt=f"sharing {subject} {access}", sep=".")


def secret_for(shared: Shared, giver: Account | Staff) -> str:
    """Names the result, who shows the code, and the present language, in which the phone gets it too."""
    if isinstance(shared, SharedEvent):
        subject = f"e_{shared.event.pk}_{shared.after or 0}"
    else:
        subject = f"c_{shared.championship.pk}_{int(shared.final)}"
    return _signer(shared, giver).sign(
        f"{subject}_{'s' if isinstance(giver, Staff) else 'a'}{giver.pk}_{get_language()}"
    )


def shared_by(request: HttpRequest, secret: str) -> tuple[Shared, str] | None:
    """What the secret opens, as the public may see it, and its language. None if it is wrong, revoked or too old."""
    throttle(request, Guess.LINK, secret)
    if not (names := NAMES.match(secret)):
        return None
    kind, pk, detail, role, giver_pk, language = names.groups()
    shared = _subject(kind, int(pk), int(detail))
    giver = (Staff.objects if role == "s" else Account.objects.filter(is_active=True)).filter(pk=giver_pk).first()
    if shared is None or giver is None:
        return None
    try:
        _signer(shared, giver).unsign(secret, max_age=LIFETIME)
    except BadSignature:
        return None
    return shared, language


def _subject(kind: str, pk: int, detail: int) -> Shared | None:
    if kind == "e":
        event = Event.objects.filter(pk=pk).first()
        return SharedEvent(event, detail or None) if event else None
    championship = Championship.objects.filter(pk=pk).first()
    return SharedSeason(championship, bool(detail)) if championship else None
