"""Handles a form once, however often it is sent: a repeat gets the answer of the first.

A form's CSRF token differs each time that its page is built, so the same token with the same fields is the same tap.
"""

import time
from typing import Any, NamedTuple

from django.contrib import messages
from django.core.cache import BaseCache, caches
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from keezen_site.web.errors import is_api
from tournaments.web.responses import go_back

KEEP_SECONDS = 600
WAIT_SECONDS = 20
UNDER_WAY = "under way"


def answers() -> BaseCache:
    return caches["sent_forms"]


class Answer(NamedTuple):
    location: str
    messages: list[tuple[int, str]]


class SendOnce(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Any, *_arguments: Any) -> HttpResponse | None:
        if "csrfmiddlewaretoken" not in request.POST or is_api(request) or getattr(view, "is_repeatable", False):
            return None
        key = _key(request)
        deadline = time.monotonic() + WAIT_SECONDS
        misses = 0
        while not answers().add(key, UNDER_WAY, KEEP_SECONDS):
            if isinstance(answer := answers().get(key), Answer):
                return _repeat(request, answer)
            misses += answer is None
            if misses > 2:
                # The database's cache hides a full disk. The view will find out, and say so.
                return None
            if time.monotonic() > deadline:
                messages.warning(request, _("This was sent twice. Keezen is still working on the first."))
                return go_back(request, "start")
            time.sleep(0.05)
        request.META["keezen.sent_form"] = key
        return None

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if key := request.META.get("keezen.sent_form"):
            # Only a redirect follows a change. After a refusal or a question, the same form may be tried again.
            is_done = response.status_code == 302 and not response["Location"].startswith(f"{reverse('login')}?")
            told = waiting_messages(request) if is_done else None
            if told is None or any(level >= messages.ERROR for level, _text in told):
                answers().delete(key)
            else:
                answers().set(key, Answer(response["Location"], told), KEEP_SECONDS)
        return response


def _key(request: HttpRequest) -> str:
    files = [(name, file.name, file.size) for name, sent in request.FILES.lists() for file in sent]
    sent = (request.get_full_path(), sorted(request.POST.lists()), files)
    return salted_hmac(__name__, repr(sent), algorithm="sha256").hexdigest()


def waiting_messages(request: HttpRequest) -> list[tuple[int, str]]:
    """The messages that wait to be shown. They go on waiting."""
    storage: Any = messages.get_messages(request)
    waiting = [(message.level, str(message)) for message in storage]
    storage.used = False
    return waiting


def _repeat(request: HttpRequest, answer: Answer) -> HttpResponse:
    waiting = waiting_messages(request)
    for level, text in (*answer.messages, (messages.INFO, _("This was sent twice, and done once."))):
        if (level, text) not in waiting:
            messages.add_message(request, level, text)
    return redirect(answer.location)
