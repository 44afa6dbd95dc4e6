"""What the window of a server says, in the language of the computer."""

import io
import locale
import os
import sys
from contextlib import suppress

import segno
from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from keezen_site.server.instances import local_origin
from tournaments.domain.accounts.accounts import first_invitation
from tournaments.web.addresses import lan_origins


def console_language() -> str:
    name = os.environ.get("LC_ALL") or os.environ.get("LANG") or ""
    with suppress(ValueError):
        name = name or locale.getlocale()[0] or ""
    return "nl" if name.lower().startswith(("nl", "dutch")) else "en"


def first_link(port: int) -> str | None:
    invitation = first_invitation()
    return local_origin(port) + reverse("join", args=[invitation.secret]) if invitation else None


def start_address(port: int, password_path: str | None) -> str:
    """Where the browser opens."""
    return first_link(port) or local_origin(port) + (password_path or "/")


def welcome(port: int, password_path: str | None = None) -> str:
    lines = [_("Keezen is running at %(address)s") % {"address": f"{local_origin(port)}/"}]
    if settings.LAN_PORT and not settings.KEEZEN_URL:
        lines += ["", *_for_phones()]
    if link := first_link(port):
        lines += ["", _("Make the first account at this link. It works once:"), f"  {link}"]
    elif password_path:
        lines += ["", _("Choose a new password at this link. It works once:"), f"  {local_origin(port)}{password_path}"]
    lines += ["", _("The data is kept in %(folder)s") % {"folder": settings.DATA_FOLDER}]
    lines += [_("Keep this window open. Ctrl-C stops Keezen.")]
    return "\n".join(lines)


def _for_phones() -> list[str]:
    origins = lan_origins()
    if not origins:
        return [_("This computer is on no network yet. Connect it to the Wi-Fi of the hall; Keezen will notice.")]
    lines = [_("Phones on the same Wi-Fi open %(address)s") % {"address": f"{origins[0]}/"}, _qr_code(origins[0])]
    if origins[1:]:
        lines.append(_("If that does not work, try %(addresses)s") % {"addresses": ", ".join(origins[1:])})
    return lines


def _qr_code(address: str) -> str:
    picture = io.StringIO()
    segno.make(address, micro=False).terminal(picture, border=2, compact=True)
    try:
        picture.getvalue().encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return ""
    return picture.getvalue()
