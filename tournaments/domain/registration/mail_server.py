"""Which mail server Keezen uses: the one in the environment, or else the one that an operator set up.

It is read for each mail, so every web process and worker follows a change at once.
"""

from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.domain.errors import BadInput, Conflict
from tournaments.models import Mail, MailServer

THE_ONE = 1
# A stored password goes only to the server, and over the kind of connection, that it was typed for.
WHERE_THE_PASSWORD_GOES = ("host", "port", "security", "user")


def is_from_environment() -> bool:
    return bool(settings.MAIL_IS_SET_UP)


def mail_is_set_up() -> bool:
    return is_from_environment() or MailServer.objects.exists()


def current_server() -> MailServer | None:
    """Gives the server in use. That of the environment is an object that is never saved."""
    if not is_from_environment():
        return MailServer.objects.first()
    return MailServer(
        host=settings.EMAIL_HOST,
        port=settings.EMAIL_PORT,
        security=_security_in_environment(),
        user=settings.EMAIL_HOST_USER,
        password=settings.EMAIL_HOST_PASSWORD,
        sender=settings.DEFAULT_FROM_EMAIL,
    )


def _security_in_environment() -> MailServer.Security:
    if settings.EMAIL_USE_SSL:
        return MailServer.Security.TLS
    return MailServer.Security.STARTTLS if settings.EMAIL_USE_TLS else MailServer.Security.NONE


def _refuse_if_from_environment() -> None:
    if is_from_environment():
        raise Conflict(
            _("The mail server is set in the environment (EMAIL_HOST), which wins. Change it there."), "environment"
        )


@transaction.atomic
def set_server(password: str = "", **values: Any) -> MailServer:
    """Stores the server. Without a `password` the stored one stays. Mail that waits after a fault is tried at once."""
    _refuse_if_from_environment()
    server, stored = MailServer(pk=THE_ONE, **values), MailServer.objects.first()
    if server.user:
        is_same = stored and all(getattr(stored, name) == getattr(server, name) for name in WHERE_THE_PASSWORD_GOES)
        server.password = password or (stored.password if stored and is_same else "")
        if not server.password:
            raise BadInput(
                _("Type the password. A stored one is kept only while the server and the user stay the same.")
            )
    elif password:
        raise BadInput(_("A password needs a user name."))
    server.save()
    Mail.objects.filter(state=Mail.State.OWED).exclude(fault="").update(due_at=timezone.now())
    return server


def remove_server() -> None:
    _refuse_if_from_environment()
    MailServer.objects.all().delete()
