"""Reads settings from the environment. A value that cannot be used is refused by name."""

import os
from urllib.parse import urlsplit

MAIL_SECURITIES = ("starttls", "tls", "none")


class BadSetting(Exception):
    """Not Django's ImproperlyConfigured, which its command line hides behind "Unknown command"."""


def number(name: str, default: int) -> int:
    value = os.environ.get(name, "").strip()
    if value and not value.isdecimal():
        raise BadSetting(f"{name} must be a whole number, not {value!r}.")
    return int(value) if value else default


def public_address() -> str:
    value = os.environ.get("KEEZEN_URL", "").strip().rstrip("/").lower()
    if not value:
        return ""
    try:
        parts = urlsplit(value)
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.hostname or value != f"{parts.scheme}://{parts.netloc}":
        raise BadSetting(f"KEEZEN_URL must look like https://keezen.example.org, without a path, not {value!r}.")
    return value


def allowed_hosts(address: str) -> list[str]:
    host = urlsplit(address).hostname
    if not host:
        return ["*"]
    # Health checks come over loopback.
    return [f"[{host}]" if ":" in host else host, "127.0.0.1", "localhost"]


def mail_security(port: int) -> str:
    usual = {465: "tls", 587: "starttls"}.get(port, "starttls" if os.environ.get("EMAIL_HOST_PASSWORD") else "none")
    value = os.environ.get("EMAIL_SECURITY", "").strip().lower() or usual
    if value not in MAIL_SECURITIES:
        raise BadSetting(f"EMAIL_SECURITY must be one of {', '.join(MAIL_SECURITIES)}, not {value!r}.")
    return value


def mail_sender(user: str, address: str) -> str:
    usual = user if "@" in user else f"keezen@{urlsplit(address).hostname or 'localhost'}"
    return os.environ.get("DEFAULT_FROM_EMAIL") or usual
