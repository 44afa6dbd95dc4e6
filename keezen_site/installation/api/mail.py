"""The mail server."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from keezen_site.installation.api.base import TAG, OperatorView
from keezen_site.installation.forms import HOST_LENGTH, LAST_PORT, PASSWORD_LENGTH, validate_host
from tournaments.api.base import validated
from tournaments.api.fields import operation
from tournaments.domain.registration import mail_server
from tournaments.domain.registration.trial_mail import send_trial
from tournaments.forms.registration import EMAIL_LENGTH
from tournaments.models import MailServer


class MailServerSerializer(serializers.Serializer[Any]):
    host = serializers.CharField(max_length=HOST_LENGTH, validators=[validate_host])
    port = serializers.IntegerField(min_value=1, max_value=LAST_PORT, default=587)
    security = serializers.ChoiceField(MailServer.Security.values, default=MailServer.Security.STARTTLS.value)
    user = serializers.CharField(max_length=EMAIL_LENGTH, allow_blank=True, default="")
    password = serializers.CharField(
        max_length=PASSWORD_LENGTH,
        allow_blank=True,
        trim_whitespace=False,
        write_only=True,
        default="",
        help_text="Left out, the stored one stays, if only the sender changes.",
    )
    sender = serializers.EmailField(max_length=EMAIL_LENGTH)


class MailSetUpSerializer(serializers.Serializer[Any]):
    server = MailServerSerializer(allow_null=True)
    is_from_environment = serializers.BooleanField(help_text="Then it cannot be changed here.")


def _present() -> Response:
    found = {"server": mail_server.current_server(), "is_from_environment": mail_server.is_from_environment()}
    return Response(MailSetUpSerializer(found).data)


class MailServerView(OperatorView):
    @operation(TAG, "The mail server, without its password", answers=MailSetUpSerializer)
    def get(self, request: Request) -> Response:
        return _present()

    @operation(TAG, "Set up the mail server", MailServerSerializer, MailSetUpSerializer)
    def put(self, request: Request) -> Response:
        mail_server.set_server(**validated(MailServerSerializer, request))
        return _present()

    @operation(TAG, "Stop sending mail")
    def delete(self, request: Request) -> Response:
        mail_server.remove_server()
        return Response(status=204)


class TrialMailSerializer(serializers.Serializer[Any]):
    address = serializers.EmailField(max_length=EMAIL_LENGTH)


class TrialMailView(OperatorView):
    @operation(TAG, "Send a test message; a 409 has the cause", TrialMailSerializer)
    def post(self, request: Request) -> Response:
        send_trial(validated(TrialMailSerializer, request)["address"])
        return Response(status=204)
