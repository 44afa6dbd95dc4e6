"""Reads settings from the environment. A value that cannot be used is refused by name."""

import os
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

import dj_database_url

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


def postgresql() -> dict[str, Any] | None:
    url = os.environ.get("DATABASE_URL", "").strip()
    if not url:
        return None
    # The message does not quote the value, which holds a password.
    refusal = BadSetting("DATABASE_URL must look like postgres://USER:PASSWORD@HOST/NAME. Leave it out for SQLite.")
    try:
        database = dict(dj_database_url.parse(url, conn_max_age=600, conn_health_checks=True))
    except ValueError:
        raise refusal from None
    if database["ENGINE"] != "django.db.backends.postgresql":
        raise refusal
    return database


def broker_url() -> str:
    """CELERY_BROKER_URL, in which `rediss://` checks the server's certificate unless the address says otherwise."""
    # Celery takes several addresses, to fail over between.
    url = ";".join(map(_checking_certificate, os.environ.get("CELERY_BROKER_URL", "").strip().split(";")))
    if "CELERY_BROKER_URL" in os.environ:
        # Celery prefers the variable to the setting.
        os.environ["CELERY_BROKER_URL"] = url
    return url


def _checking_certificate(url: str) -> str:
    if not url.lower().startswith("rediss://"):
        return url
    address, _, query = url.partition("?")
    options = dict(parse_qsl(query))
    # Celery also knows CERT_REQUIRED, which the Redis client does not. It would take a typing error for "none".
    check = options["ssl_cert_reqs"] = options.get("ssl_cert_reqs", "required").lower().removeprefix("cert_")
    if check not in ("required", "optional", "none"):
        raise BadSetting(f"In CELERY_BROKER_URL, ssl_cert_reqs must be required, optional or none, not {check!r}.")
    if check != "none":
        options.setdefault("ssl_check_hostname", "true")
    return f"{address}?{urlencode(options, quote_via=quote)}"


def mail_security(port: int) -> str:
    usual = {465: "tls", 587: "starttls"}.get(port, "starttls" if os.environ.get("EMAIL_HOST_PASSWORD") else "none")
    value = os.environ.get("EMAIL_SECURITY", "").strip().lower() or usual
    if value not in MAIL_SECURITIES:
        raise BadSetting(f"EMAIL_SECURITY must be one of {', '.join(MAIL_SECURITIES)}, not {value!r}.")
    return value


def mail_sender(user: str, address: str) -> str:
    usual = user if "@" in user else f"keezen@{urlsplit(address).hostname or 'localhost'}"
    return os.environ.get("DEFAULT_FROM_EMAIL") or usual
