"""Sends a test message, and says in plain words why it did not go."""

import smtplib
import socket
import ssl

from django.core.mail import EmailMessage
from django.utils.translation import gettext as _

from tournaments.domain.errors import Conflict, shortened
from tournaments.domain.registration.mail_server import current_server
from tournaments.domain.registration.smtp import Unconfirmed, fault_of
from tournaments.models import Mail, MailServer

LONGEST_REPLY = 300


def send_trial(address: str) -> None:
    """Raises Conflict, with the cause as its code, unless the mail server took the message."""
    if (server := current_server()) is None:
        raise Conflict(_("No mail server is set up."), "no-mail")
    text = _("This is a test message from Keezen. Now that you read it, players can get their cards by mail.")
    try:
        EmailMessage(_("A test message from Keezen"), text, to=[address]).send()
    except (OSError, ValueError) as error:
        code, cause = _refusal(error) or _no_connection(error) or ("other", _("The message could not be sent."))
        cause %= {"host": server.host, "port": server.port, "sender": server.sender, "address": address}
        details = _("Details: %(details)s") % {"details": _details(error, server)}
        raise Conflict(f"{cause} {details}", code) from None


def _refusal(error: Exception) -> tuple[str, str] | None:
    """What a server that was reached may hold against the message."""
    match error:
        case Unconfirmed():
            return "unconfirmed", _("The mail server fell silent while it got the message. It may still arrive.")
        case smtplib.SMTPAuthenticationError():
            return "password", _(
                "The mail server did not accept the user name and password. "
                "Many providers want a separate app password here."
            )
        case smtplib.SMTPNotSupportedError() if "STARTTLS" in str(error):
            return "security", _(
                "The mail server does not offer STARTTLS on port %(port)s. Check the port and the security."
            )
        case smtplib.SMTPNotSupportedError() if "AUTH" in str(error):
            return "security", _(
                "The mail server takes no password over this connection. Check the port and the security."
            )
        case smtplib.SMTPRecipientsRefused() if fault_of(error) == Mail.Fault.ADDRESS:
            return "address", _("The mail server says that %(address)s does not exist.")
        case smtplib.SMTPSenderRefused(smtp_code=530):
            return "sign-in", _("The mail server first wants a secure connection, or a user name and password.")
        case smtplib.SMTPSenderRefused():
            return "sender", _("The mail server will not send mail from %(sender)s.")
        case smtplib.SMTPRecipientsRefused() | smtplib.SMTPDataError():
            return "refused", _("The mail server would not pass it on. The address is not at fault.")
    return None


def _no_connection(error: Exception) -> tuple[str, str] | None:
    match error:
        case socket.gaierror():
            return "host", _("%(host)s was not found. Check its spelling, and whether this computer has internet.")
        case ssl.SSLCertVerificationError():
            return "certificate", _(
                "The certificate of %(host)s is not trusted. Check the server's name, and this computer's date."
            )
        case ssl.SSLError():
            return "security", _(
                "No secure connection could be made on port %(port)s. Check the port and the security."
            )
        case ConnectionRefusedError():
            return "port", _("%(host)s takes no connections on port %(port)s. Check the port.")
        case smtplib.SMTPServerDisconnected() | smtplib.SMTPConnectError():
            return "no-greeting", _(
                "%(host)s was reached, but did not go on as a mail server does. Check the port and the security."
            )
        case OSError() if not isinstance(error, smtplib.SMTPException):
            return "unreachable", _(
                "%(host)s does not answer on port %(port)s. There may be no internet, or this network blocks mail."
            )
    return None


def _details(error: Exception, server: MailServer) -> str:
    """The server's or the system's own words, without the password."""
    words = str(error)
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        words = " ".join(_reply(*reply) for reply in error.recipients.values())
    elif isinstance(error, smtplib.SMTPResponseException):
        words = _reply(error.smtp_code, error.smtp_error)
    if server.password:
        words = words.replace(server.password, "…")
    return shortened("".join(each if each.isprintable() else " " for each in words), LONGEST_REPLY)


def _reply(status: int, text: bytes | str) -> str:
    return f"{status} {text.decode(errors='replace') if isinstance(text, bytes) else text}"
