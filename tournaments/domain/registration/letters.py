"""What a mail says. It is plain text, so a name can never be taken for markup."""

import io

import segno
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.mail import EmailMessage
from django.core.validators import validate_email
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from tournaments.domain.entries.entries import joined_names
from tournaments.models import Mail, SignUp


def compose(mail: Mail) -> EmailMessage:
    """Raises ValueError if there is no usable address."""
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
        body = _paragraphs(render_to_string("tournaments/hall/mail.txt", context))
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
