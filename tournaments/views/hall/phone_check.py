"""Before the evening: can a phone reach this computer, and what else needs seeing to?"""

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments.domain.registration.mail_server import mail_is_set_up
from tournaments.models import Event
from tournaments.web.addresses import is_this_computer, lan_origins
from tournaments.web.decorators import StaffRequest, staff_view
from tournaments.web.throttling import Guess, throttle

CHECK_KEY = "phone_check"
REACHED_KEY = "phone_reached"
CHECK_SECONDS = 3600


def current_check(request: HttpRequest) -> SessionStore:
    """A check is a small session of its own, which any web process can see and which expires by itself."""
    check = SessionStore(request.session.get(CHECK_KEY))
    # A phone that reached another address says nothing about this one.
    if REACHED_KEY not in check or check["origins"] != lan_origins():
        check = SessionStore()
        check.update({REACHED_KEY: False, "origins": lan_origins()})
        check.set_expiry(CHECK_SECONDS)
        check.create()
        request.session[CHECK_KEY] = check.session_key
    return check


@staff_view()
@require_safe
def before_the_evening(request: StaffRequest, event: Event) -> HttpResponse:
    check = current_check(request)
    context = {
        "event": event,
        "secret": check.session_key,
        "reached": check[REACHED_KEY],
        "hosted": bool(settings.KEEZEN_URL),
        "lets_phones_in": settings.LAN_PORT is not None,
        "origins": lan_origins(),
        "mail_is_set_up": mail_is_set_up(),
    }
    return render(request, "tournaments/hall/before_the_evening.html", context)


@never_cache
@require_safe
def phone_check(request: HttpRequest, secret: str) -> HttpResponse:
    throttle(request, Guess.LINK, secret)
    check = SessionStore(secret)
    if REACHED_KEY not in check:
        return render(request, "404.html", status=404)
    from_a_phone = bool(settings.KEEZEN_URL) or not is_this_computer(request.META["REMOTE_ADDR"])
    if from_a_phone and not check[REACHED_KEY]:
        check[REACHED_KEY] = True
        check.save()
    return render(request, "tournaments/hall/phone_check.html", {"from_a_phone": from_a_phone})
