"""What a mail says. It is plain text, so that a name is never taken for markup."""

import io

import segno
from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from tournaments.domain.entries.members import joined_names
from tournaments.domain.registration.fees import Fee, fee_of, fees_of_entry
from tournaments.domain.registration.transfers import transfer_code
from tournaments.models import Mail, Mailing, SignUp


def compose(mail: Mail) -> EmailMessage:
    with translation.override(mail.language), timezone.override(mail.event.zone):
        if mail.mailing is None:
            return _about_sign_up(mail)
        fee = fee_in(mail) if mail.mailing.group == Mailing.Group.UNPAID else None
        return compose_letter(mail.mailing, mail.address, fee)


def compose_letter(mailing: Mailing, address: str, fee: Fee | None) -> EmailMessage:
    """The organiser's text as it was typed, followed by how to pay this `fee`."""
    message = EmailMessage(mailing.subject, mailing.text + "\n", to=[address])
    message.reply_to = [mailing.reply_to] if mailing.reply_to else []
    if fee:
        context = {"event": fee.event, "fee": fee, "transfer_file": _attach_transfer_code(message, fee)}
        payment = _paragraphs(render_to_string("tournaments/registration/how_to_pay.txt", context))
        message.body = f"{mailing.text}\n\n{fee.name}\n{payment}"
    return message


def _about_sign_up(mail: Mail) -> EmailMessage:
    event, entry, sign_up, fee = mail.event, mail.entry, mail.sign_up, fee_in(mail)
    subject = " ".join(f"{_topic(mail)}: {event.name}".split())
    message = EmailMessage(subject, to=[mail.address], headers={"Auto-Submitted": "auto-generated"})
    site = settings.KEEZEN_URL or mail.site
    team_link = site + reverse("team-page", args=[entry.code]) if entry else ""
    card_file = ""
    if entry and not entry.withdrawn_at:
        card_file = _attach(message, f"keezen-{entry.number}.png", segno.make(team_link, mask=2, micro=False))
    context = {
        "event": event,
        "entry": entry,
        "players": joined_names(entry.players) if entry else "",
        "sign_up": sign_up,
        "partner": _partner_name(sign_up) if sign_up else "",
        "team_link": team_link,
        "sign_up_link": site + reverse("sign-up", args=[sign_up.secret]) if sign_up else "",
        "fee": fee,
        "card_file": card_file,
        "transfer_file": _attach_transfer_code(message, fee) if fee else "",
    }
    message.body = _paragraphs(render_to_string("tournaments/registration/mail.txt", context))
    return message


def fee_in(mail: Mail) -> Fee | None:
    """The fee of whoever gets this mail."""
    if mail.sign_up:
        return fee_of(mail.sign_up)
    return next(iter(fees_of_entry(mail.entry)), None) if mail.entry else None


def _attach_transfer_code(message: EmailMessage, fee: Fee) -> str:
    """Gives the name of the file, which is empty if this fee has no code."""
    code = transfer_code(fee)
    return _attach(message, _("pay-%(reference)s.png") % {"reference": fee.reference}, code) if code else ""


def _attach(message: EmailMessage, name: str, code: segno.QRCode) -> str:
    picture = io.BytesIO()
    code.save(picture, kind="png", scale=10)
    message.attach(name, picture.getvalue(), "image/png")
    return name


def _partner_name(sign_up: SignUp) -> str:
    """For one of two singles who became a team. In their entry, the earlier one comes first."""
    partner = sign_up.partner
    if partner and sign_up.entry:
        return sign_up.entry.players[int(partner.pk > sign_up.pk)].name
    return str(partner or "")


def _topic(mail: Mail) -> str:
    if mail.entry:
        return _("Withdrawn") if mail.entry.withdrawn_at else _("Your card")
    return mail.sign_up.get_state_display() if mail.sign_up else ""


def _paragraphs(text: str) -> str:
    """Without the runs of empty lines that template tags leave."""
    blocks = (block.strip() for block in text.replace("\r\n", "\n").split("\n\n"))
    return "\n\n".join(block for block in blocks if block) + "\n"
