"""Hands a message to the mail server, and says whose fault it is if that fails."""

import base64
import logging
import re
import smtplib
import ssl
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from email.utils import parseaddr
from functools import partial
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend

from tournaments.domain.registration.mail_server import current_server
from tournaments.models import Mail, MailServer

logger = logging.getLogger(__name__)

_AUTHENTICATED = 235
# RFC 3463. The other codes under 5.1 are about the sender.
_DETAILED_CODE = re.compile(r"\b[45]\.\d{1,3}\.\d{1,3}\b")
_CODES_OF_A_BAD_ADDRESS = ("5.1.0", "5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10", "5.2.1")
_ABOUT_THE_SENDER = re.compile(r"relay|auth|sender|rcpthosts|spam|block|denied", re.IGNORECASE)


class Unconfirmed(smtplib.SMTPException):
    """The server fell silent while it was given the message, so it may well deliver it."""


class _Session(smtplib.SMTP):
    def login(self, user: str, password: str, **options: Any) -> tuple[int, bytes]:
        """Also takes a password with accents: RFC 4616 allows UTF-8, but smtplib sends only ASCII."""
        if f"{user}{password}".isascii():
            return super().login(user, password, **options)
        self.ehlo_or_helo_if_needed()
        proof = base64.b64encode(f"\0{user}\0{password}".encode(errors="surrogateescape")).decode()
        status, text = self.docmd("AUTH", f"PLAIN {proof}")
        if status != _AUTHENTICATED:
            raise smtplib.SMTPAuthenticationError(status, text)
        return status, text

    def data(self, msg: Any) -> tuple[int, bytes]:
        try:
            return super().data(msg)
        except smtplib.SMTPServerDisconnected as error:
            raise Unconfirmed from error


class _SecureSession(_Session, smtplib.SMTP_SSL):
    pass


class EmailBackend(BaseEmailBackend):
    """Sends through the `current_server`, and also tells a message that may have gone from one that did not."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        try:
            if (server := current_server()) is None:
                raise smtplib.SMTPException("No mail server is set up.")
            with _session(server) as session:
                for message in email_messages:
                    if message.from_email == settings.DEFAULT_FROM_EMAIL:
                        message.from_email = server.sender
                    recipients = list(map(_for_envelope, message.recipients()))
                    content = message.message().as_bytes(linesep="\r\n")
                    session.sendmail(_for_envelope(message.from_email), recipients, content)
        except OSError:
            if not self.fail_silently:
                raise
            return 0
        return len(email_messages)


@contextmanager
def _session(server: MailServer) -> Iterator[smtplib.SMTP]:
    connect: Any = partial(_SecureSession, context=_tls()) if server.security == server.Security.TLS else _Session
    session: smtplib.SMTP = connect(server.host, server.port, timeout=settings.EMAIL_TIMEOUT)
    with closing(session):
        if server.security == server.Security.STARTTLS:
            session.starttls(context=_tls())
        if server.user and server.password:
            session.login(server.user, server.password)
        yield session
        # The mail has gone, however the server takes its leave.
        with suppress(OSError):
            session.quit()


def _tls() -> ssl.SSLContext:
    context = ssl.create_default_context()
    if settings.EMAIL_SSL_CERTFILE:
        context.load_cert_chain(settings.EMAIL_SSL_CERTFILE, settings.EMAIL_SSL_KEYFILE)
    return context


def _for_envelope(address: str) -> str:
    """Without the name, and with the domain in ASCII. Raises ValueError unless it is one address."""
    name, bare = parseaddr(address)
    if not bare or address.count("@") != f"{name}{bare}".count("@"):
        raise ValueError("This is not one address.")
    mailbox, at, domain = bare.rpartition("@")
    return f"{mailbox}{at}{domain.encode('idna').decode()}"


def deliver(message: EmailMessage) -> Mail.Fault | None:
    """Makes one attempt to send the message, and gives the fault if there is one."""
    try:
        message.send()
    except (OSError, ValueError) as error:
        fault = fault_of(error)
        # The server's own words may hold the address, which stays out of the log.
        logger.warning("A mail was not sent: %s (%s)", fault.value, type(error).__name__)
        return fault
    return None


def fault_of(error: Exception) -> Mail.Fault:
    match error:
        case Unconfirmed():
            return Mail.Fault.UNCONFIRMED
        case smtplib.SMTPRecipientsRefused() if all(_blames_address(*reply) for reply in error.recipients.values()):
            return Mail.Fault.ADDRESS
        case smtplib.SMTPAuthenticationError() | smtplib.SMTPNotSupportedError() | ValueError():
            return Mail.Fault.SETTINGS
        case smtplib.SMTPRecipientsRefused() | smtplib.SMTPResponseException():
            return Mail.Fault.REFUSED
    return Mail.Fault.UNREACHABLE


def _blames_address(status: int, reply: bytes) -> bool:
    """Servers also answer an address with what they hold against the sender, such as "Relay access denied"."""
    text = re.sub(r"\S+@\S+", "", reply.decode(errors="replace"))
    if code := _DETAILED_CODE.search(text):
        return code[0] in _CODES_OF_A_BAD_ADDRESS and "sender" not in text.lower()
    return status in (501, 550, 551, 553) and not _ABOUT_THE_SENDER.search(text)
