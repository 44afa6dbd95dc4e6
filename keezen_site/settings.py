"""Settings for a laptop by default, and for a server when the environment names a database or a broker."""

import os
import secrets
from pathlib import Path
from typing import Any

from keezen_site import environment
from keezen_site.data_folder import DATABASE_FILE, data_folder, secret_key

PACKAGE = Path(__file__).resolve().parent
DATA_FOLDER = data_folder()

SECRET_KEY = os.environ.get("KEEZEN_SECRET_KEY") or secret_key(DATA_FOLDER)
DEBUG = False
# Differs with each start, so that no page from before a restore passes for current. Worker processes inherit it.
RUN_ID = os.environ.setdefault("KEEZEN_RUN_ID", secrets.token_hex(8))

# The public address of a server. A laptop's address is whatever the hall's Wi-Fi gives it.
KEEZEN_URL = environment.public_address()
DEFAULT_PORT = 8000
# `keezen serve --lan` sets this to its port.
LAN_PORT: int | None = None
ALLOWED_HOSTS = environment.allowed_hosts(KEEZEN_URL)
CSRF_TRUSTED_ORIGINS = [KEEZEN_URL] if KEEZEN_URL else []
BEHIND_TLS = KEEZEN_URL.startswith("https://")
if BEHIND_TLS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
# How many proxies add to X-Forwarded-For. Anything before their part is the visitor's own claim.
PROXIES = environment.number("KEEZEN_PROXIES", 1 if BEHIND_TLS else 0)

INSTALLED_APPS = [
    "games",
    "tournaments",
    "referee",
    # After those, so that an installation's own hooks run after their receivers.
    "keezen_site",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "rest_framework",
    "rest_framework.authtoken",
    "drf_spectacular",
]

MIDDLEWARE = [
    "keezen_site.web.middleware.visitor_address",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "keezen_site.web.middleware.content_security_policy",
    "keezen_site.web.middleware.cross_origin_reads",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "keezen_site.web.request_limits.Screening",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "keezen_site.web.throttle.middleware.Throttle",
    "keezen_site.web.in_place.InPlace",
    "keezen_site.web.sent_forms.SendOnce",
]

# The largest body that is not a file: pasted cells, a log or JSON. Files have their limits in `web.request_limits`.
TEXT_BYTES = 10_000_000
DATA_UPLOAD_MAX_MEMORY_SIZE = TEXT_BYTES + 1_000_000
# A form may have a field for every entry.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 25_000
FILE_UPLOAD_HANDLERS = [
    "django.core.files.uploadhandler.MemoryFileUploadHandler",
    "keezen_site.web.uploads.SpoolingHandler",
]

CACHES: dict[str, dict[str, Any]] = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 300},
    }
}

ROOT_URLCONF = "keezen_site.urls"
WSGI_APPLICATION = "keezen_site.wsgi.application"

# A wheel carries the templates and the manual inside this package; a checkout has them at the top.
CARRIED_IN = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
TEMPLATE_FOLDER = CARRIED_IN / "templates"
MANUAL_FOLDER = CARRIED_IN / "docs"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [TEMPLATE_FOLDER],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "keezen_site.help.topics.help_address",
            ],
            "builtins": ["django.templatetags.i18n", "django.templatetags.static", "tournaments.templatetags.keezen"],
        },
    }
]
FORM_RENDERER = "keezen_site.web.forms.Renderer"

SQLITE = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_FOLDER / DATABASE_FILE,
    "CONN_MAX_AGE": None,
    "OPTIONS": {
        # Without IMMEDIATE, a transaction that reads and then writes fails at once when another is writing.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    },
}
DATABASES: dict[str, Any] = {"default": environment.postgresql() or SQLITE}
# The answers to the latest forms. A server's web processes share them in the database.
CACHES["sent_forms"] = {
    "BACKEND": "django.core.cache.backends."
    + ("locmem.LocMemCache" if DATABASES["default"] is SQLITE else "db.DatabaseCache"),
    "LOCATION": "keezen_site_sent_forms",
    "OPTIONS": {"MAX_ENTRIES": 5_000},
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "tournaments.Account"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
PASSWORD_RESET_TIMEOUT = 24 * 3600
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "start"

LANGUAGE_CODE = "en"
LANGUAGES = [("nl", "Nederlands"), ("en", "English")]
LOCALE_PATHS = [PACKAGE / "locale"]
TIME_ZONE = "Europe/Amsterdam"
USE_TZ = True

EMAIL_HOST = os.environ.get("EMAIL_HOST", "")
EMAIL_PORT = environment.number("EMAIL_PORT", 587)
EMAIL_HOST_USER = os.environ.get("EMAIL_HOST_USER", "")
EMAIL_HOST_PASSWORD = os.environ.get("EMAIL_HOST_PASSWORD", "")
EMAIL_SECURITY = environment.mail_security(EMAIL_PORT)
EMAIL_USE_TLS = EMAIL_SECURITY == "starttls"
EMAIL_USE_SSL = EMAIL_SECURITY == "tls"
EMAIL_TIMEOUT = 30
EMAIL_BACKEND = "tournaments.domain.registration.smtp.EmailBackend"
DEFAULT_FROM_EMAIL = environment.mail_sender(EMAIL_HOST_USER, KEEZEN_URL)
MAIL_IS_SET_UP = bool(EMAIL_HOST)

STATIC_URL = "/static/"
# Served straight from the packages, so that there is no collecting step.
WHITENOISE_USE_FINDERS = True

CELERY_BROKER_URL = environment.broker_url()
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_ACKS_LATE = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = False
# A worker waits for its broker for ever; a publisher gives up at once.
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_TRANSPORT_OPTIONS = {
    "socket_connect_timeout": 2,
    "socket_timeout": 5,
    "max_retries": 0,
    # An acknowledgement that cannot reach Redis would hold its place in the worker for ever. The task of a worker
    # that died needs no redelivery by Redis: catching up finds it within seconds.
    "ack_emulation": False,
}
# Standings go before mail and verification, and reviews after them. For Redis, 0 is the highest priority.
CELERY_TASK_DEFAULT_PRIORITY = 6
CELERY_TASK_ANNOTATIONS = {
    "tournaments.tasks.compute_standings": {"priority": 0},
    "referee.tasks.review_game": {"priority": 9},
}

# Who runs the tasks: "broker" (Celery workers), "thread" (in the serving process) or "inline" (at once, for tests).
TASK_RUNNER = "broker" if CELERY_BROKER_URL else "thread"

# An installation may name functions and tasks of its own here: see `keezen_site.hooks`. Keezen itself uses signals.
ERASE_HOOKS: list[str] = []
BEFORE_DRAW: list[str] = []
BEFORE_UPGRADE: list[str] = []
TASKS_AFTER_RESULT: list[str] = []
TASKS_AFTER_STANDINGS: list[str] = []
TASKS_THAT_CATCH_UP: list[str] = []

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["tournaments.api.requests.KeyAuthentication"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["tournaments.api.requests.JSONParser"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "tournaments.api.base.explain_refusal",
    "COERCE_DECIMAL_TO_STRING": False,
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Keezen",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_NAME_OVERRIDES": {"NameChangeEnum": ["spelling", "another-person"]},
    "GET_LIB_DOC_EXCLUDES": "tournaments.api.docs.not_described",
}

LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"full_disk": {"()": "tournaments.disk.NameFullDisk"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "filters": ["full_disk"]}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django.request": {"level": "ERROR"},
        # These are refusals of a visitor's request, not faults of the server.
        "django.security": {"level": "CRITICAL"},
    },
}
