"""Tells apart the devices behind one address, and remembers what each has already shown that it knows."""

import secrets

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from keezen_site.web.throttle.budgets import digest

COOKIE = "keezen_device"
A_YEAR = 365 * 24 * 3600
MOST_PROOFS = 12


class Device:
    """Anyone can drop or make up the name, which only spares the neighbours. A proof cannot be made up."""

    def __init__(self, request: HttpRequest) -> None:
        self.cookie = request.COOKIES.get(COOKIE, "")
        name, *self.proofs = [part for part in self.cookie.split(".") if part.isascii() and part.isalnum()] or [""]
        self.name = name[:16] or secrets.token_hex(8)

    def has_proved(self, *knowledge: object) -> bool:
        return digest("proof", *knowledge) in self.proofs

    def proves(self, *knowledge: object) -> None:
        if not self.has_proved(*knowledge):
            self.proofs = [digest("proof", *knowledge), *self.proofs][:MOST_PROOFS]

    def remember(self, response: HttpResponse) -> None:
        cookie = ".".join([self.name, *self.proofs])
        if cookie != self.cookie:
            response.set_cookie(COOKIE, cookie, A_YEAR, secure=settings.BEHIND_TLS, httponly=True, samesite="Lax")
