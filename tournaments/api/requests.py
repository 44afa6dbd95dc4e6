"""Reading a request: its token and its JSON. DRF loads these while it defines APIView, so they cannot import that."""

from collections.abc import Mapping
from io import BytesIO
from typing import IO, Any

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import exceptions, parsers
from rest_framework.authentication import TokenAuthentication
from rest_framework.request import Request

from tournaments import limits
from tournaments.models import Staff
from tournaments.web.throttling import Guess, throttle


class KeyAuthentication(TokenAuthentication):
    """An organiser's token, or the secret of a staff invitation."""

    def authenticate(self, request: Request) -> tuple[Any, Any] | None:
        if header := request.headers.get("Authorization"):
            throttle(request, Guess.TOKEN, header)
        return super().authenticate(request)

    def authenticate_credentials(self, key: str) -> tuple[Any, Any]:
        if not key.isprintable():
            raise exceptions.AuthenticationFailed
        try:
            return super().authenticate_credentials(key)
        except exceptions.AuthenticationFailed:
            if staff := Staff.objects.filter(secret=key).first():
                return AnonymousUser(), staff
            raise


class KeyScheme(OpenApiAuthenticationExtension):
    target_class = "tournaments.api.requests.KeyAuthentication"
    name = "tokenAuth"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        description = 'Token-based authentication with required prefix "Token"'
        return {"type": "apiKey", "in": "header", "name": "Authorization", "description": description}


class JSONParser(parsers.JSONParser):
    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        body = stream.read()
        try:
            text = body.decode((parser_context or {}).get("encoding") or "utf-8", errors="replace")
        except (LookupError, UnicodeError):
            raise exceptions.ParseError(_("This charset is not for text. Use UTF-8.")) from None
        if limits.count_json_values(text, limits.JSON_VALUES) > limits.JSON_VALUES:
            raise exceptions.ParseError(_("The JSON holds more than %(most)s values.") % {"most": limits.JSON_VALUES})
        try:
            return super().parse(BytesIO(body), media_type, parser_context)
        except RecursionError:
            raise exceptions.ParseError(_("The JSON is nested too deeply.")) from None
