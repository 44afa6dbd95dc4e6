"""Mail is stored as owed, and sent by a task that tries again with longer and longer pauses."""

import time
from collections.abc import Sequence
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.language import language
from tournaments import signals
from tournaments.domain.changes import assign, changing, reload
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.registration.mail_server import mail_is_set_up
from tournaments.domain.registration.mail_texts import compose, fee_in
from tournaments.domain.registration.smtp import deliver
from tournaments.models import Entry, Event, Mail, Mailing, SignUp

# The pause doubles, so the last attempt is some 17 hours after the first.
FIRST_PAUSE = timedelta(minutes=2)
MOST_ATTEMPTS = 10
# Nobody else takes up a mail during an attempt, however slow the server is at each step.
LONGEST_ATTEMPT = timedelta(minutes=10)
# Letters go in short turns, so that a mailing never keeps a worker from its other tasks.
SECONDS_OF_A_TURN = 3.0
# An attempt that takes longer has probably crashed, and no longer holds up the next letter.
SLOW_ATTEMPT = timedelta(minutes=1)


def owe_mail(sign_up: SignUp) -> None:
    """Tells the sign-up where it stands. A mail that has not gone yet would say the same, and is dropped."""
    sign_up.mails.filter(mailing=None).exclude(state=Mail.State.SENT).delete()
    if mail_is_set_up() and (sign_up.email or (sign_up.entry and sign_up.entry.email)):
        owe([_for_sign_up(sign_up)])


def _for_sign_up(sign_up: SignUp) -> Mail:
    owners = {"event_id": sign_up.event_id, "entry_id": sign_up.entry_id, "sign_up": sign_up}
    return Mail(language=sign_up.language, site=sign_up.site, **owners)


def owe(mails: Sequence[Mail]) -> None:
    """Stores these mails, and has them sent after the commit."""
    for mail in Mail.objects.bulk_create(mails, 500):
        signals.mail_owed.send(Mail, mail_id=mail.pk)


def entries_without_card(event: Event) -> QuerySet[Entry]:
    """Those with an address, whose card was not mailed and is not about to be."""
    mailed = own_mails(event).exclude(state=Mail.State.FAILED).exclude(entry=None).values("entry")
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


def _refuse_without_mail(event: Event) -> None:
    if not mail_is_set_up():
        raise Conflict(_("No mail server is set up. Print the cards instead."), "no-mail")
    if event.simulated:
        raise Conflict(_("The players of a simulated event are made up, and get no mail."), "no-mail")


def _mail_cards(event: Event, entries: QuerySet[Entry], site: str) -> int:
    _refuse_without_mail(event)
    mails = []
    for entry in entries.prefetch_related("sign_ups"):
        if sign_ups := entry.sign_ups.all():
            mails += [_for_sign_up(sign_up) for sign_up in sign_ups if sign_up.email or entry.email]
        elif entry.email:
            mails.append(Mail(event=event, entry=entry))
    for mail in mails:
        mail.site, mail.language = site, mail.language or language()
    own_mails(event).filter(entry__in=entries).exclude(state=Mail.State.SENT).delete()
    owe(mails)
    return len(mails)


def own_mails(event: Event) -> QuerySet[Mail]:
    """Those that registration sends by itself, without the organiser's letters."""
    return event.mails.filter(mailing=None)


def troubled_mails(event: Event) -> QuerySet[Mail]:
    """Those whose last attempt went wrong, given up or not."""
    return own_mails(event).exclude(fault="").select_related("entry", "sign_up")


def send_again(mail: Mail, by: str, address: str = "") -> None:
    """Starts afresh with a mail that went wrong. An `address` replaces that of its sign-up or entry."""
    with changing(mail.event, by) as change:
        _refuse_without_mail(change.event)
        current = change.event.mails.exclude(fault="").filter(pk=mail.pk).first()
        if current is None or current.addressee is None:
            raise Conflict(_("This mail has been sent, or is on its way."), "not-failed")
        address = address or current.address
        if not is_address(address):
            raise BadInput(_("“%(text)s” is not an e-mail address.") % {"text": address})
        if address != current.address:
            assign(current.addressee, {"email": address})
            change.log(gettext_noop("Contact details changed"), current.entry, is_public=False)
        assign(current, {"state": Mail.State.OWED, "attempts": 0, "due_at": timezone.now(), "fault": ""})
        change.log(gettext_noop("Mail sent again"), current.entry, is_public=False)
        signals.mail_owed.send(Mail, mail_id=mail.pk)


def is_address(text: str) -> bool:
    try:
        validate_email(text)
    except ValidationError:
        return False
    return True


def due_mails() -> QuerySet[Mail]:
    return Mail.objects.filter(state=Mail.State.OWED, due_at__lte=timezone.now())


def due_letters() -> QuerySet[Mail]:
    """The due mails that an organiser wrote to a group, those that have waited longest first."""
    return due_mails().exclude(mailing=None).order_by("due_at", "pk")


def send_some_letters() -> None:
    """Sends due letters for one turn, and stops if another task is at it. A slow server thus ties up one worker."""
    ends = time.monotonic() + SECONDS_OF_A_TURN
    while mail_is_set_up() and not _letter_is_going() and (letter := due_letters().first()):
        send(letter.pk)
        if time.monotonic() >= ends:
            break


def _letter_is_going() -> bool:
    claimed_lately = timezone.now() + LONGEST_ATTEMPT - SLOW_ATTEMPT
    return (
        Mail.objects.filter(state=Mail.State.OWED, fault="", due_at__gt=claimed_lately).exclude(mailing=None).exists()
    )


def send(mail_id: int) -> None:
    """Makes one attempt to send a mail that is due.

    Of tasks that run at once, one claims the attempt. Only a crash in mid-send can deliver a mail twice.
    """
    mail = due_mails().select_related("event", "entry", "sign_up", "mailing").filter(pk=mail_id).first()
    if mail is None or not mail_is_set_up():
        return
    row = Mail.objects.filter(pk=mail.pk)
    claim = {"attempts": mail.attempts + 1, "due_at": timezone.now() + LONGEST_ATTEMPT, "fault": ""}
    if not row.filter(attempts=mail.attempts).update(**claim):
        return
    if mail.mailing and _is_needless_reminder(mail.mailing, mail):
        row.delete()
        Mailing.objects.filter(pk=mail.mailing.pk, recipients__gt=0).update(recipients=F("recipients") - 1)
        return
    fault = deliver(compose(mail)) if is_address(mail.address) else Mail.Fault.ADDRESS
    if fault is None:
        row.update(state=Mail.State.SENT, sent_at=timezone.now())
    elif fault == Mail.Fault.UNCONFIRMED:
        row.update(state=Mail.State.UNSURE, fault=fault)
    elif fault == Mail.Fault.ADDRESS or mail.attempts + 1 >= MOST_ATTEMPTS:
        row.update(state=Mail.State.FAILED, fault=fault)
    else:
        row.update(due_at=timezone.now() + FIRST_PAUSE * 2**mail.attempts, fault=fault)


def _is_needless_reminder(mailing: Mailing, mail: Mail) -> bool:
    """They have paid or left while it waited to be sent."""
    return mailing.group == Mailing.Group.UNPAID and not ((fee := fee_in(mail)) and fee.owed)
