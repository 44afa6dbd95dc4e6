"""The kinds of request that could be a guess, and what each may spend."""

import secrets
from abc import ABC, abstractmethod

from django.http import HttpRequest, HttpResponse

from keezen_site.web.throttle.budgets import Budget
from keezen_site.web.throttle.devices import Device
from tournaments.codes import read_code
from tournaments.domain.accounts.accounts import find_account, tidy_name
from tournaments.permissions import STAFF_SESSION_KEY
from tournaments.web.addresses import network_of
from tournaments.web.throttling import Guess


class Attempt(ABC):
    """One request that tries a secret: which budgets it draws on, and how its response shows a failure."""

    # A right guess that got through while wrong ones are refused would tell the guesser all the same. So what is
    # short enough to guess is refused unseen. What is too long to guess is looked at first, and works if it is right.
    can_be_guessed = True

    def __init__(self, request: HttpRequest, tried: str) -> None:
        self.request = request
        self.device = Device(request)
        self.network = network_of(request)
        # The same wrong code counts once, but a password counts every time.
        self.tried = tried or secrets.token_hex()

    @abstractmethod
    def budgets(self) -> list[Budget]: ...

    @abstractmethod
    def failed(self, response: HttpResponse) -> bool: ...

    def passed(self, response: HttpResponse) -> None:  # noqa: B027
        """Notes on the device what it has shown to know."""


class Code(Attempt):
    """The short code of a team or a slip."""

    def __init__(self, request: HttpRequest, code: str) -> None:
        super().__init__(request, read_code(code))

    def budgets(self) -> list[Budget]:
        if self.device.has_proved("code", self.tried):
            return []
        if self.request.user.is_authenticated or self.request.session.get(STAFF_SESSION_KEY):
            return [Budget(("codes of staff", self.network), 120, minutes=1)]
        of_hall = Budget(("codes", self.network), 120, minutes=1)
        # A device that is stopped adds nothing more to the count of its hall.
        return [of_hall, Budget(("device", self.device.name), 15, minutes=1)] if self.device.cookie else [of_hall]

    def failed(self, response: HttpResponse) -> bool:
        return response.status_code == 404

    def passed(self, response: HttpResponse) -> None:
        if self.request.method == "GET" and response.status_code == 200:
            self.device.proves("code", self.tried)


class Secret(Attempt):
    """The long secret in a link."""

    can_be_guessed = False

    def budgets(self) -> list[Budget]:
        return [Budget(("secrets", self.network), 30, minutes=1)]

    def failed(self, response: HttpResponse) -> bool:
        return response.status_code == 404

    def passed(self, response: HttpResponse) -> None:
        # An invitation or a reset link signs its user in.
        if response.status_code == 302 and self.request.user.is_authenticated:
            self.device.proves("account", self.request.user.pk)


class Token(Attempt):
    can_be_guessed = False

    def budgets(self) -> list[Budget]:
        return [Budget(("tokens", self.network), 30, minutes=1)]

    def failed(self, response: HttpResponse) -> bool:
        return response.status_code == 401


class SignIn(Attempt):
    def __init__(self, request: HttpRequest, tried: str) -> None:
        super().__init__(request, tried)
        name = request.POST.get("username", "")
        account = find_account(name)
        self.who = account.pk if account else tidy_name(name).lower()

    def budgets(self) -> list[Budget]:
        # Nobody can lock an organiser out of a browser in which that organiser has signed in before.
        if self.device.has_proved("account", self.who):
            return [Budget(("own password", self.who), 10, minutes=5)]
        return [
            Budget(("password", self.who, self.network), 10, minutes=5),
            Budget(("passwords", self.network), 50, minutes=5),
            Budget(("password", self.who), 200, minutes=60),
        ]

    def failed(self, response: HttpResponse) -> bool:
        return response.status_code == 200

    def passed(self, response: HttpResponse) -> None:
        if response.status_code == 302:
            self.device.proves("account", self.who)


class PresentPassword(Attempt):
    """Asked before an account is changed, in case its browser was left open."""

    def budgets(self) -> list[Budget]:
        return [Budget(("present password", self.request.user.pk), 10, minutes=5)]

    def failed(self, response: HttpResponse) -> bool:
        return response.status_code == 200


class ResetMail(Attempt):
    """Every request counts, so that nobody's mailbox can be flooded."""

    def budgets(self) -> list[Budget]:
        address = self.request.POST.get("email", "").strip().upper()
        return [Budget(("mail to", address), 5, minutes=60), Budget(("mail for", self.network), 20, minutes=60)]

    def failed(self, response: HttpResponse) -> bool:
        return response.status_code == 302


ATTEMPTS: dict[Guess, type[Attempt]] = {
    Guess.CODE: Code,
    Guess.LINK: Secret,
    Guess.TOKEN: Token,
    Guess.PASSWORD: SignIn,
    Guess.PRESENT_PASSWORD: PresentPassword,
    Guess.RESET_MAIL: ResetMail,
}
