"""Who may do what in an event."""

from collections.abc import Collection
from dataclasses import dataclass

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest

from tournaments.models import Account, Event, Role

STAFF_SESSION_KEY = "staff"
ALL_STAFF = (Role.DESK, Role.REFEREE)


@dataclass(frozen=True)
class Actor:
    """Who acts in one event: a name for the audit trail, and a role."""

    name: str
    role: str

    def may(self, roles: Collection[str]) -> bool:
        """Whether this actor has one of the roles. The organiser may do all that the staff may."""
        return self.is_organiser or self.role in roles

    @property
    def is_organiser(self) -> bool:
        return self.role == Role.ORGANISER

    @property
    def at_desk(self) -> bool:
        return self.may([Role.DESK])

    @property
    def referees(self) -> bool:
        return self.may([Role.REFEREE])


def find_actor(event: Event, user: AbstractBaseUser | AnonymousUser, staff_secrets: Collection[str]) -> Actor | None:
    """Who this is in the event, by an account or by the secrets of invitations. None for an outsider."""
    if isinstance(user, Account) and user.organisation_id == event.organisation_id:
        return Actor(user.username, Role.ORGANISER)
    staff = event.staff.filter(secret__in=staff_secrets).last() if staff_secrets else None
    return Actor(staff.name, staff.role) if staff else None


def session_actor(request: HttpRequest, event: Event) -> Actor | None:
    """Who is behind this browser in the event.

    The session keeps the secrets of the invitations that were accepted, so a revoked one stops at once.
    """
    return find_actor(event, request.user, request.session.get(STAFF_SESSION_KEY, []))
