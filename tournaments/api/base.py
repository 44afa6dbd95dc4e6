"""What all of the API shares: rights within an event, and refusals."""

from collections.abc import Collection, Iterator
from itertools import islice
from typing import Any

from django.http import Http404
from django.utils.cache import add_never_cache_headers
from rest_framework import exceptions, serializers
from rest_framework.permissions import SAFE_METHODS, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.settings import api_settings
from rest_framework.views import APIView, exception_handler

from tournaments.api.lengths import check_lengths
from tournaments.domain.errors import MOST_REASONS, REFUSALS, Conflict, reasons, shortened
from tournaments.domain.standings.visibility import Visibility
from tournaments.models import Account, Event, Role, Staff
from tournaments.permissions import Actor, find_actor


class Refusal(serializers.Serializer[Any]):
    detail = serializers.CharField(help_text="Why, in the language of Accept-Language.")
    code = serializers.CharField(required=False, help_text="For a 409: its kind, such as `stale` or `tables-out`.")

    def get_fields(self) -> dict[str, Any]:
        # Declared as an attribute, it would hide the serializer's own `fields`.
        by_field = serializers.DictField(child=serializers.CharField(), required=False, help_text="For a 400.")
        return super().get_fields() | {"fields": by_field}


REFUSED = {400: Refusal, 409: Refusal}


class GivesFiles(APIView):
    """For a view that answers with something else than JSON."""

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """A client that accepts only that kind of file still gets it, and its refusals as JSON."""
        return super().perform_content_negotiation(request, force=True)


def explain_refusal(error: Exception, context: dict[str, Any]) -> Response | None:
    """Turns a refusal into the API's 400 or 409."""
    if isinstance(error, exceptions.ValidationError):
        fields = dict(islice(_by_field(error.detail), MOST_REASONS))
        detail = " ".join(f"{name}: {reason}" if name else reason for name, reason in fields.items())
        return Response({"detail": detail, "fields": fields}, status=400)
    if not isinstance(error, REFUSALS):
        return exception_handler(error, context)
    detail = _sendable(" ".join(reasons(error)))
    if isinstance(error, Conflict):
        return Response({"detail": detail, "code": error.code}, status=409)
    return Response({"detail": detail}, status=400)


def _by_field(errors: object, *path: str) -> Iterator[tuple[str, str]]:
    """Flattens a serializer's errors, to names such as `stages.0.format`. The body as a whole has an empty name."""
    if isinstance(errors, list) and errors and all(isinstance(each, str) for each in errors):
        errors = " ".join(errors)
    if isinstance(errors, dict | list):
        for name, inner in errors.items() if isinstance(errors, dict) else enumerate(errors):
            yield from _by_field(inner, *path, *([] if name == api_settings.NON_FIELD_ERRORS_KEY else [str(name)]))
    else:
        yield _sendable(shortened(".".join(path), 100)), _sendable(shortened(str(errors), 300))


def _sendable(text: str) -> str:
    """A reason may quote the request, and JSON can carry half a character that UTF-8 cannot."""
    return text.encode(errors="replace").decode()


def validated(serializer: type[serializers.BaseSerializer[Any]], request: Request, **options: Any) -> dict[str, Any]:
    """The request's body as the serializer reads it. Bad input raises, and becomes a 400."""
    read = serializer(data=request.data, **options)
    check_lengths(read, request.data)
    read.is_valid(raise_exception=True)
    return dict(read.validated_data)


def validated_query(serializer: type[serializers.BaseSerializer[Any]], request: Request) -> dict[str, Any]:
    """As `validated`, for the query in the address."""
    read = serializer(data=request.query_params)
    read.is_valid(raise_exception=True)
    return dict(read.validated_data)


class OrganiserView(APIView):
    """A route for an organiser's token, outside any one event. It must keep to `self.account.organisation`."""

    permission_classes = [IsAuthenticated]

    @property
    def account(self) -> Account:
        assert isinstance(self.request.user, Account)
        return self.request.user


class EventView(APIView):
    """A route below `events/SLUG/`, which has `self.event` and checks the caller's rights in it.

    Organisers may do all. `readers` and `writers` name the staff roles that may too, and `public` lets anyone read,
    also from another site.
    """

    public = False
    readers: Collection[str] = ()
    writers: Collection[str] = ()

    event: Event
    actor: Actor | None

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        event = Event.objects.filter(slug=kwargs["slug"]).first()
        secrets = [request.auth.secret] if isinstance(request.auth, Staff) else []
        self.actor = find_actor(event, request.user, secrets) if event else None
        reading = request.method in SAFE_METHODS

        if self.actor:
            allowed = (reading and self.public) or self.actor.may(self.readers if reading else self.writers)
            if not allowed:
                raise exceptions.PermissionDenied
        elif not (reading and self.public) and request.auth is None:
            raise exceptions.NotAuthenticated
        elif not (reading and self.public and event and event.is_public):
            raise Http404
        assert event is not None
        self.event = event

    @property
    def visibility(self) -> Visibility:
        """What this caller may see of the results."""
        return Visibility(self.event, staff=self.actor is not None)

    def organisers_only(self) -> None:
        """For the one method of a view that its `writers` may not use."""
        if not (self.actor and self.actor.is_organiser):
            raise exceptions.PermissionDenied

    @property
    def by(self) -> str:
        """Who acts, for the audit trail."""
        assert self.actor is not None
        return self.actor.name


class DeskView(EventView):
    readers = writers = (Role.DESK,)


class PrivateView(APIView):
    """A route for players, who have no token: a code or a secret in the address or the answer is their proof."""

    authentication_classes = ()

    def finalize_response(self, request: Request, response: Response, *args: Any, **kwargs: Any) -> Response:
        add_never_cache_headers(response)
        return super().finalize_response(request, response, *args, **kwargs)
