from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import ngettext

from keezen_site.web.errors import refuse
from keezen_site.web.throttle.attempts import Attempt, attempt_in

KEY = "keezen.attempt"


class Throttle(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Any, _: Any, arguments: dict[str, Any]) -> HttpResponse | None:
        assert request.resolver_match is not None
        attempt = attempt_in(request, request.resolver_match.view_name, arguments)
        if attempt and attempt.can_be_guessed and (refusal := refusal_of(attempt)):
            return refusal
        request.META[KEY] = attempt
        return None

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
