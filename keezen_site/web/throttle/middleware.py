"""Refuses an attempt that is over its limit, and counts the ones that fail."""

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import ngettext

from keezen_site.web.errors import refuse
from keezen_site.web.throttle.attempts import ATTEMPTS, Attempt
from tournaments.web.throttling import Guess

KEY = "keezen.attempt"


class TooManyAttempts(Exception):
    def __init__(self, response: HttpResponse) -> None:
        self.response = response


def begin_attempt(request: HttpRequest, guess: Guess, tried: str) -> None:
    """Notes the attempt on the request, for `Throttle` to settle. Raises `TooManyAttempts` if it must wait."""
    if KEY in request.META:
        return
    attempt = ATTEMPTS[guess](request, tried)
    if attempt.can_be_guessed and (refusal := refusal_of(attempt)):
        raise TooManyAttempts(refusal)
    request.META[KEY] = attempt


class Throttle(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return exception.response if isinstance(exception, TooManyAttempts) else None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        attempt: Attempt | None = request.META.pop(KEY, None)
        if attempt is None:
            return response
        if not attempt.failed(response):
            attempt.passed(response)
        elif not attempt.can_be_guessed and (refusal := refusal_of(attempt)):
            return refusal
        else:
            for budget in attempt.budgets():
                budget.spend(attempt.tried)
        if attempt.can_be_guessed or attempt.device.proofs:
            attempt.device.remember(response)
        return response


def refusal_of(attempt: Attempt) -> HttpResponse | None:
    seconds = max((budget.seconds_to_wait() for budget in attempt.budgets()), default=0)
    if not seconds:
        return None
    minutes = (seconds + 59) // 60
    reason = ngettext(
        "There have been too many attempts. Try again in a minute.",
        "There have been too many attempts. Try again in %(minutes)s minutes.",
        minutes,
    )
    response = refuse(attempt.request, 429, reason % {"minutes": minutes})
    response["Retry-After"] = seconds
    if attempt.request.method == "GET":
        response["Refresh"] = seconds
    return response
