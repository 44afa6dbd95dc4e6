"""An organiser's letter to a group: what it would do, sending it, and how it fared."""

import hashlib
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import Count, Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.language import language
from tournaments import signals
from tournaments.domain.changes import changing, lock
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.news import Topic
from tournaments.domain.registration.mail_server import mail_is_set_up
from tournaments.domain.registration.mail_texts import compose_letter
from tournaments.domain.registration.recipients import Recipient, members_of, one_for_each_address
from tournaments.models import Event, Mail, Mailing

Group = Mailing.Group
# Within this time nobody gets the same letter again. After it, a reminder may be meant to be repeated.
REPEAT_AFTER = timedelta(hours=24)


@dataclass(frozen=True)
class Letter:
    """What the organiser wrote. `earlier` is the event whose field gets it, if that is the group."""

    group: str
    subject: str
    text: str
    reply_to: str = ""
    earlier: Event | None = None


@dataclass(frozen=True)
class Audience:
    """Those of a group who get a mail, and those who do not."""

    recipients: list[Recipient]
    without_address: list[Recipient]
    signed_up_already: list[Recipient]

    @property
    def addresses(self) -> list[str]:
        return list({each.address.casefold(): each.address for each in self.recipients}.values())


@dataclass(frozen=True)
class Plan:
    """What sending a letter would do now. `mailing` is not saved."""

    mailing: Mailing
    audience: Audience
    recipients: list[Recipient]
    had_it_already: list[Recipient]

    def message_to(self, recipient: Recipient) -> EmailMessage:
        return compose_letter(self.mailing, recipient.address, recipient.fee)

    @property
    def state(self) -> str:
        """Differs as soon as the text, the recipients or what they owe would."""
        to = [(each.address, each.fee and (each.fee.reference, each.fee.owed)) for each in self.recipients]
        return hashlib.sha256(repr((self.mailing.subject, self.mailing.text, to)).encode()).hexdigest()


def why_no_mail(event: Event) -> str:
    """Empty if Keezen can send this event's mail."""
    if event.simulated:
        return _("The players of a simulated event are made up, and get no mail.")
    return "" if mail_is_set_up() else _("No mail server is set up. Copy the addresses into your own mail program.")


def audience_of(event: Event, group: str, earlier: Event | None = None) -> Audience:
    members = members_of(_source(event, group, earlier), group)
    reachable = one_for_each_address([each for each in members if each.has_address])
    known = {each.address.casefold() for each in members_of(event, Group.ALL)} if group == Group.EARLIER else set()
    return Audience(
        recipients=[each for each in reachable if each.address.casefold() not in known],
        without_address=[each for each in members if not each.has_address],
        signed_up_already=[each for each in reachable if each.address.casefold() in known],
    )


def _source(event: Event, group: str, earlier: Event | None) -> Event:
    """The event that has the addresses."""
    if group != Group.EARLIER:
        return event
    if earlier is None or earlier.organisation_id != event.organisation_id or earlier.date >= event.date:
        raise BadInput(_("Choose one of your earlier events."))
    return earlier


def plan(event: Event, letter: Letter, site: str) -> Plan:
    """`site` starts the link to the sign-up form, which an earlier field gets."""
    source = _source(event, letter.group, letter.earlier)
    text = letter.text.replace("\r\n", "\n").strip()
    if letter.group == Group.EARLIER:
        text += _invitation(event, source, site)
    subject = " ".join(letter.subject.split())
    mailing = Mailing(
        event=source, sent_from=event.uuid, group=letter.group, subject=subject, text=text, reply_to=letter.reply_to
    )
    mailing.clean_fields(exclude=["recipients"])
    audience = audience_of(event, letter.group, source)
    mailed = Mail.objects.filter(mailing__in=_same_as(mailing)).select_related("entry", "sign_up__entry")
    had = {_key(mailing, mail.address, mail.entry_id, mail.sign_up_id) for mail in mailed}
    recipients: list[Recipient] = []
    had_it_already: list[Recipient] = []
    for each in audience.recipients:
        key = _key(mailing, each.address, each.entry and each.entry.pk, each.sign_up and each.sign_up.pk)
        (had_it_already if key in had else recipients).append(each)
    return Plan(mailing, audience, recipients, had_it_already)


def _key(mailing: Mailing, address: str, *owners: object) -> object:
    """A reminder is about one fee, so an address may get several."""
    return owners if mailing.group == Group.UNPAID else address.casefold()


def _same_as(mailing: Mailing) -> QuerySet[Mailing]:
    same = {name: getattr(mailing, name) for name in ("event", "sent_from", "group", "subject", "text")}
    return Mailing.objects.filter(at__gt=timezone.now() - REPEAT_AFTER, **same)


def _invitation(event: Event, earlier: Event, site: str) -> str:
    lines = [_("You get this mail because you took part in %(event)s.") % {"event": earlier.name}]
    if event.takes_registrations:
        link = (settings.KEEZEN_URL or site) + reverse("register", args=[event.slug])
        lines.insert(0, _("Sign up for %(name)s") % {"name": event.name} + f":\n{link}")
    return "".join(f"\n\n{line}" for line in lines)


def send_letter(event: Event, by: str, letter: Letter, site: str, state: str | None = None) -> tuple[Mailing, bool]:
    """Owes each recipient a mail, and says whether the mailing is new. If all have just had it, it gives that one.

    With the `state` of a plan, it refuses unless it would do what that plan showed.
    """
    with changing(event, by) as change:
        if (source := _source(event, letter.group, letter.earlier)) != event:
            lock(source)
        _refuse_without_mail(event, source)
        planned = plan(event, letter, site)
        mailing = planned.mailing
        if not planned.recipients:
            if sent := _same_as(mailing).first():
                return sent, False
            raise Conflict(_("Nobody in this group has an e-mail address."), "no-address")
        if state is not None and state != planned.state:
            raise Conflict(_("Something has changed since the preview, so nothing was sent. Look again."), "changed")
        mailing.recipients = len(planned.recipients)
        mailing.save()
        shared = {"event": source, "mailing": mailing, "language": language(), "site": site}
        mails = [Mail(entry=each.entry, sign_up=each.sign_up, **shared) for each in planned.recipients]
        Mail.objects.bulk_create(mails, 500)
        signals.letters_owed.send(Mail)
        after = {"group": mailing.group, "count": mailing.recipients}
        change.log(gettext_noop("Mail sent to a group"), after=after, is_public=False, topic=Topic.STAFF)
    return mailing, True


def _refuse_without_mail(*events: Event) -> None:
    if reason := next(filter(None, map(why_no_mail, events)), ""):
        raise Conflict(reason, "no-mail")


def mailings_of(event: Event) -> QuerySet[Mailing]:
    """Those that it sent, latest first. Each has the number of its mails in each state, such as `sent`."""
    counts = {state: Count("mails", filter=Q(mails__state=state)) for state in Mail.State.values}
    sent = Mailing.objects.filter(sent_from=event.uuid, event__organisation=event.organisation_id)
    return sent.select_related("event").annotate(**counts).order_by("-at", "-pk")


def mails_of(mailing: Mailing) -> QuerySet[Mail]:
    """Those that went wrong come first."""
    return mailing.mails.select_related("entry", "sign_up__entry").order_by("-fault", "pk")


def send_failed_again(event: Event, by: str, mailing: Mailing) -> int:
    """Starts afresh with the mails that surely did not go, and says how many. One that may have gone is left."""
    with changing(event, by) as change:
        _refuse_without_mail(event, mailing.event)
        failed = mailing.mails.filter(state=Mail.State.FAILED)
        if count := failed.update(state=Mail.State.OWED, attempts=0, due_at=timezone.now(), fault=""):
            signals.letters_owed.send(Mail)
            after = {"count": count}
            change.log(gettext_noop("Mail sent again"), after=after, is_public=False, topic=Topic.STAFF)
    return count
