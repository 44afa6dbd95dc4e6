"""Mail is stored as owed, and sent by a task that tries again with longer and longer pauses."""

import io
import logging
import smtplib
from collections.abc import Sequence
from datetime import timedelta

import segno
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.mail import EmailMessage
from django.core.validators import validate_email
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.language import language
from tournaments import signals
from tournaments.domain.changes import changing, reload
from tournaments.domain.entries.entries import joined_names
from tournaments.domain.errors import Conflict
from tournaments.models import Entry, Event, Mail, SignUp

logger = logging.getLogger(__name__)

# The pause doubles, so the last attempt is some 17 hours after the first. It outlasts a slow mail server.
FIRST_PAUSE = timedelta(minutes=2)
MOST_ATTEMPTS = 10


def owe_mail(sign_up: SignUp) -> None:
    """Tells the sign-up where it stands. A mail that it was still owed would say the same, and is dropped."""
    sign_up.mails.filter(state=Mail.State.OWED).delete()
    if settings.MAIL_IS_SET_UP and (sign_up.email or (sign_up.entry and sign_up.entry.email)):
        _owe([_for_sign_up(sign_up)])


def _for_sign_up(sign_up: SignUp) -> Mail:
    owners = {"event_id": sign_up.event_id, "entry_id": sign_up.entry_id, "sign_up": sign_up}
    return Mail(language=sign_up.language, site=sign_up.site, **owners)


def _owe(mails: Sequence[Mail]) -> None:
    for mail in Mail.objects.bulk_create(mails, 500):
        signals.mail_owed.send(Mail, mail_id=mail.pk)


def entries_without_card(event: Event) -> QuerySet[Entry]:
    """Those with an address, whose card was not mailed and is not about to be."""
    mailed = event.mails.exclude(state=Mail.State.FAILED).exclude(entry=None).values("entry")
    return event.entries.filter(withdrawn_at=None).exclude(email="").exclude(pk__in=mailed)


def mail_missing_cards(event: Event, by: str, site: str) -> int:
    """Mails their card to the entries that have had none, and says how many mails that is.

    Twice sends nothing twice.
    """
    with changing(event, by) as change:
        count = _mail_cards(event, entries_without_card(event), site)
        if count:
            change.log(gettext_noop("Cards mailed"), after={"count": count})
    return count


def mail_card(entry: Entry, by: str, site: str) -> None:
    with changing(entry.event, by) as change:
        reload(entry)
        if not _mail_cards(entry.event, Entry.objects.filter(pk=entry.pk), site):
            raise Conflict(_("There is no e-mail address for %(entry)s.") % {"entry": entry}, "no-address")
        change.log(gettext_noop("Card mailed"), entry)


def _mail_cards(event: Event, entries: QuerySet[Entry], site: str) -> int:
    if not settings.MAIL_IS_SET_UP:
        raise Conflict(_("No mail server is set up. Print the cards instead."), "no-mail")
    if event.simulated:
        raise Conflict(_("The players of a simulated event are made up, and get no mail."), "no-mail")
    mails = []
    for entry in entries.prefetch_related("sign_ups"):
        if sign_ups := entry.sign_ups.all():
            mails += [_for_sign_up(sign_up) for sign_up in sign_ups if sign_up.email or entry.email]
        elif entry.email:
            mails.append(Mail(event=event, entry=entry))
    for mail in mails:
        mail.site, mail.language = site, mail.language or language()
    event.mails.filter(entry__in=entries).exclude(state=Mail.State.SENT).delete()
    _owe(mails)
    return len(mails)


def due_mails() -> QuerySet[Mail]:
    return Mail.objects.filter(state=Mail.State.OWED, due_at__lte=timezone.now())


def send(mail_id: int) -> None:
    """Makes one attempt to send a mail that is due.

    Of tasks that run at once, one claims the attempt. Only a crash in mid-send can deliver a mail twice.
    """
    mail = due_mails().select_related("event", "entry", "sign_up").filter(pk=mail_id).first()
    if mail is None or not settings.MAIL_IS_SET_UP:
        return
    row = Mail.objects.filter(pk=mail.pk)
    next_attempt = timezone.now() + FIRST_PAUSE * 2**mail.attempts
    if not row.filter(attempts=mail.attempts).update(attempts=mail.attempts + 1, due_at=next_attempt):
        return
    try:
        compose(mail).send()
    except (OSError, ValueError) as error:
        logger.warning("Mail %s was not sent: %s", mail.pk, type(error).__name__)
        is_last = _is_permanent(error) or mail.attempts + 1 >= MOST_ATTEMPTS
        row.update(state=Mail.State.FAILED if is_last else Mail.State.OWED, fault=type(error).__name__)
    else:
        row.update(state=Mail.State.SENT, sent_at=timezone.now(), fault="")


def _is_permanent(error: Exception) -> bool:
    """The address is at fault, not the server."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return all(status >= 500 for status, _text in error.recipients.values())
    return not isinstance(error, OSError)


def compose(mail: Mail) -> EmailMessage:
    """The message, in plain text so that a name is never taken for markup. Raises ValueError without an address."""
    event, entry, sign_up = mail.event, mail.entry, mail.sign_up
    address = (sign_up.email if sign_up else "") or (entry.email if entry else "")
    try:
        validate_email(address)
    except ValidationError:
        raise ValueError("not an e-mail address") from None

    site = settings.KEEZEN_URL or mail.site
    team_link = site + reverse("team-page", args=[entry.code]) if entry else ""
    context = {
        "event": event,
        "entry": entry,
        "players": joined_names(entry.players) if entry else "",
        "sign_up": sign_up,
        "team_link": team_link,
        "sign_up_link": site + reverse("sign-up", args=[sign_up.secret]) if sign_up else "",
    }
    with translation.override(mail.language), timezone.override(event.zone):
        about = _("Your card") if entry or not sign_up else SignUp.State(sign_up.state).label
        subject = " ".join(f"{about}: {event.name}".split())
        body = _paragraphs(render_to_string("tournaments/registration/mail.txt", context))
    message = EmailMessage(subject, body, to=[address], headers={"Auto-Submitted": "auto-generated"})
    if entry:
        picture = io.BytesIO()
        segno.make(team_link, mask=2, micro=False).save(picture, kind="png", scale=10)
        message.attach(f"keezen-{entry.number}.png", picture.getvalue(), "image/png")
    return message


def _paragraphs(text: str) -> str:
    """Without the runs of empty lines that template tags leave."""
    blocks = (block.strip() for block in text.replace("\r\n", "\n").split("\n\n"))
    return "\n\n".join(block for block in blocks if block) + "\n"
