"""How a view puts a check of a password, token, code or link under the site's throttle."""

from enum import Enum, auto

from django.http import HttpRequest

from tournaments.signals import before_secret_check


class Guess(Enum):
    """What a request could be guessing at. `keezen_site.web.throttle.attempts` has the limits for each."""

    CODE = auto()
    LINK = auto()
    TOKEN = auto()
    PASSWORD = auto()
    PRESENT_PASSWORD = auto()
    RESET_MAIL = auto()


def throttle(request: HttpRequest, guess: Guess, tried: str = "") -> None:
    """Counts this request as an attempt. Call it just before the check, with the code, link or token that is tried.

    Over the limit it raises, and the visitor gets a 429. The response's status says whether the attempt failed.
    """
    before_secret_check.send(Guess, request=request, guess=guess, tried=tried)
