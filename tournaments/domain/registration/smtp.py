"""Hands a message to the mail server, and says whose fault it is if that fails."""

import base64
import logging
import re
import smtplib
from typing import Any

from django.core.mail import EmailMessage
from django.core.mail.backends import smtp

from tournaments.models import Mail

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


class EmailBackend(smtp.EmailBackend):
    """Django's backend, which also tells a message that may have gone from one that did not."""

    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return _SecureSession if self.use_ssl else _Session


def deliver(message: EmailMessage) -> Mail.Fault | None:
    """Makes one attempt to send the message, and gives the fault if there is one."""
    try:
        message.send()
    except (OSError, ValueError) as error:
        fault = _fault_of(error)
        # The server's own words may hold the address, which stays out of the log.
        logger.warning("A mail was not sent: %s (%s)", fault.value, type(error).__name__)
        return fault
    return None


def _fault_of(error: Exception) -> Mail.Fault:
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
