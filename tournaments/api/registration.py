"""Registration: for the public, for the holder of a sign-up's secret, and for the staff."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import limits
from tournaments.api import fields
from tournaments.api.base import DeskView, EventView, PrivateView, Refusal, validated
from tournaments.api.fees import OwnFeeSerializer
from tournaments.domain.events.settings import update_event
from tournaments.domain.registration import contact_details, leaving, mail, sign_ups, waiting_list
from tournaments.domain.registration.fees import fee_of
from tournaments.domain.registration.mail_server import mail_is_set_up
from tournaments.forms.registration import EMAIL_LENGTH, RegistrationSettingsForm
from tournaments.models import Event, Mail, SignUp
from tournaments.web.addresses import site_of
from tournaments.web.registration import register_from
from tournaments.web.throttling import Guess, throttle

TAGS = ["registration"]


class RegistrationSerializer(serializers.ModelSerializer[Event]):
    open = serializers.BooleanField(source="takes_registrations", read_only=True)
    places_left = serializers.IntegerField(allow_null=True, read_only=True)
    overbooked_by = serializers.IntegerField(read_only=True)
    waiting = serializers.SerializerMethodField()
    sends_mail = serializers.SerializerMethodField()

    class Meta:
        model = Event
        fields = [
            *RegistrationSettingsForm.FIELDS,
            *("currency", "payment_deadline"),
            *("open", "places_left", "overbooked_by", "waiting", "sends_mail"),
        ]

    def get_waiting(self, event: Event) -> int:
        return len(waiting_list.waiting_parties(event))

    def get_sends_mail(self, event: Event) -> bool:
        return mail_is_set_up()


class ApplicationSerializer(serializers.Serializer[Any]):
    players = serializers.ListField(
        child=serializers.CharField(max_length=limits.NAME_LENGTH),
        min_length=1,
        max_length=2,
        help_text="One name where entries are pairs: a single who looks for a partner.",
    )
    team_name = serializers.CharField(max_length=limits.NAME_LENGTH, required=False, allow_blank=True)
    email = serializers.EmailField(max_length=EMAIL_LENGTH, required=False, allow_blank=True)
    phone = serializers.CharField(max_length=limits.NAME_LENGTH, required=False, allow_blank=True)
    form_key = serializers.CharField(
        min_length=sign_ups.SHORTEST_FORM_KEY,
        max_length=40,
        required=False,
        help_text="Random. A retry with the same key gets the same sign-up.",
    )
    answers = fields.answers()


class SignUpSerializer(serializers.ModelSerializer[SignUp]):
    entry = serializers.IntegerField(source="entry.number", allow_null=True, read_only=True)
    players = serializers.ListField(child=serializers.CharField(), help_text="Empty once it is an entry.")
    answers = fields.answers()

    class Meta:
        model = SignUp
        fields = [
            "id",
            "state",
            "entry",
            "players",
            "team_name",
            "email",
            "phone",
            "party",
            "at",
            "paid",
            "cause",
            "asked_party",
            "answers",
        ]


class OwnSignUpSerializer(SignUpSerializer):
    answers = None  # type: ignore[assignment]
    code = serializers.CharField(source="entry.code", allow_null=True, read_only=True)
    turn = serializers.SerializerMethodField(help_text="Its place on the waiting list.")
    asked = serializers.CharField(allow_null=True, read_only=True, help_text="The single whom this single named.")
    asked_by = serializers.ListField(child=serializers.CharField(), help_text="The singles who named this one.")
    fee = serializers.SerializerMethodField(help_text="Null if the event has none.")

    class Meta:
        model = SignUp
        fields = [
            "secret",
            "state",
            "entry",
            "code",
            "turn",
            "players",
            "team_name",
            "cause",
            "asked",
            "asked_by",
            "fee",
        ]

    def get_turn(self, sign_up: SignUp) -> int | None:
        return waiting_list.turn_of(sign_up)

    @extend_schema_field(OwnFeeSerializer(allow_null=True))
    def get_fee(self, sign_up: SignUp) -> Any:
        return OwnFeeSerializer(fee_of(sign_up)).data if sign_up.event.entry_fee else None


class PartnerSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=limits.NAME_LENGTH)


class OtherSingleSerializer(serializers.Serializer[Any]):
    partner = serializers.IntegerField(min_value=1, max_value=2**63 - 1, help_text="The id of another single.")


class MailedSerializer(serializers.Serializer[Any]):
    mails = serializers.IntegerField()


class MailSerializer(serializers.ModelSerializer[Mail]):
    entry = serializers.IntegerField(source="entry.number", allow_null=True, read_only=True)
    email = serializers.CharField(source="address")
    state = serializers.CharField(help_text="`owed`, `sent`, `failed` or `unsure`.")

    class Meta:
        model = Mail
        fields = ["id", "entry", "sign_up", "email", "state", "attempts", "sent_at", "fault"]


class NewAddressSerializer(serializers.Serializer[Any]):
    email = serializers.EmailField(max_length=EMAIL_LENGTH, default="", help_text="Replaces the stored address.")


class RegistrationView(EventView):
    public = True

    @extend_schema(tags=TAGS, summary="Dates, places and the fee", responses=RegistrationSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return Response(RegistrationSerializer(self.event).data)

    @extend_schema(tags=TAGS, summary="Change them", request=RegistrationSerializer, responses=RegistrationSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        update_event(self.event, self.by, **validated(RegistrationSerializer, request, partial=True))
        waiting_list.move_up(self.event)
        return Response(RegistrationSerializer(self.event).data)


class RegisterView(PrivateView):
    @extend_schema(
        tags=TAGS, summary="Sign up", request=ApplicationSerializer, responses={201: OwnSignUpSerializer, 409: Refusal}
    )
    def post(self, request: Request, slug: str) -> Response:
        event = get_object_or_404(Event.objects.public(), slug=slug)
        sign_up = register_from(request, event, sign_ups.Application(**validated(ApplicationSerializer, request)))
        return Response(OwnSignUpSerializer(sign_up).data, status=201)


def _own_sign_up(request: Request, secret: str) -> SignUp:
    throttle(request, Guess.LINK, secret)
    return get_object_or_404(SignUp, secret=secret)


class OwnSignUpView(PrivateView):
    @extend_schema(tags=TAGS, summary="Where a sign-up stands", responses=OwnSignUpSerializer)
    def get(self, request: Request, secret: str) -> Response:
        return Response(OwnSignUpSerializer(_own_sign_up(request, secret)).data)


class OwnCancelView(PrivateView):
    @extend_schema(tags=TAGS, summary="Cancel", request=None, responses={200: OwnSignUpSerializer, 409: Refusal})
    def post(self, request: Request, secret: str) -> Response:
        sign_up = _own_sign_up(request, secret)
        leaving.cancel_sign_up(sign_up, _("Registration"))
        return Response(OwnSignUpSerializer(sign_up).data)


class OwnPartnerView(PrivateView):
    @extend_schema(
        tags=TAGS,
        summary="A single names a partner",
        request=PartnerSerializer,
        responses={200: OwnSignUpSerializer, 409: Refusal},
    )
    def post(self, request: Request, secret: str) -> Response:
        sign_up = _own_sign_up(request, secret)
        sign_ups.bring_partner(sign_up, validated(PartnerSerializer, request)["name"])
        return Response(OwnSignUpSerializer(sign_up).data)


class SignUpView(DeskView):
    def sign_up(self, pk: int) -> SignUp:
        return get_object_or_404(self.event.sign_ups, pk=pk)


class SignUpsView(SignUpView):
    @extend_schema(tags=TAGS, summary="All sign-ups, oldest first", responses=SignUpSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return Response(SignUpSerializer(self.event.sign_ups.select_related("entry"), many=True).data)


class AdmitView(SignUpView):
    @extend_schema(
        tags=TAGS, summary="Give a place out of turn", request=None, responses={200: SignUpSerializer, 409: Refusal}
    )
    def post(self, request: Request, slug: str, pk: int) -> Response:
        waiting_list.admit(self.sign_up(pk), self.by)
        return Response(SignUpSerializer(self.sign_up(pk)).data)


class CancelView(SignUpView):
    @extend_schema(tags=TAGS, summary="Cancel a sign-up", request=None, responses={200: SignUpSerializer, 409: Refusal})
    def post(self, request: Request, slug: str, pk: int) -> Response:
        leaving.cancel_sign_up(self.sign_up(pk), self.by, by_staff=True)
        return Response(SignUpSerializer(self.sign_up(pk)).data)


class PairView(SignUpView):
    @extend_schema(
        tags=TAGS,
        summary="Make a team of two singles",
        request=OtherSingleSerializer,
        responses={200: SignUpSerializer, 409: Refusal},
    )
    def post(self, request: Request, slug: str, pk: int) -> Response:
        partner = self.sign_up(validated(OtherSingleSerializer, request)["partner"])
        sign_ups.pair_singles(self.sign_up(pk), partner, self.by)
        return Response(SignUpSerializer(self.sign_up(pk)).data)


class MailCardsView(EventView):
    @extend_schema(
        tags=TAGS,
        summary="Mail the cards that were not mailed yet",
        request=None,
        responses={202: MailedSerializer, 409: Refusal},
    )
    def post(self, request: Request, slug: str) -> Response:
        return Response({"mails": mail.mail_missing_cards(self.event, self.by, site_of(request))}, status=202)


class MailsView(DeskView):
    @extend_schema(tags=TAGS, summary="All mail, and how it fared", responses=MailSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return Response(MailSerializer(mail.own_mails(self.event).select_related("entry", "sign_up"), many=True).data)


class SendAgainView(DeskView):
    @extend_schema(
        tags=TAGS,
        summary="Send a mail that went wrong again",
        request=NewAddressSerializer,
        responses={202: MailSerializer, 409: Refusal},
    )
    def post(self, request: Request, slug: str, pk: int) -> Response:
        address = validated(NewAddressSerializer, request)["email"]
        mail.send_again(get_object_or_404(self.event.mails, pk=pk), self.by, address)
        return Response(MailSerializer(get_object_or_404(self.event.mails, pk=pk)).data, status=202)


class ContactDetailsView(EventView):
    @extend_schema(tags=TAGS, summary="Erase all contact details after the event", responses={204: None, 409: Refusal})
    def delete(self, request: Request, slug: str) -> Response:
        contact_details.erase_contact_details(self.event, self.by)
        return Response(status=204)
