"""Mail to a group: who would get it, a preview, sending, and how it fared."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import limits
from tournaments.api.base import EventView, Refusal, validated
from tournaments.api.registration import TAGS, MailedSerializer, MailSerializer
from tournaments.domain.registration import mailings
from tournaments.forms.registration import EMAIL_LENGTH
from tournaments.models import Mailing
from tournaments.web.addresses import site_of


class LetterSerializer(serializers.Serializer[Any]):
    group = serializers.ChoiceField(Mailing.Group.values)
    earlier = serializers.SlugField(max_length=60, default="", help_text="The event, for the group `earlier`.")
    subject = serializers.CharField(max_length=limits.NAME_LENGTH)
    text = serializers.CharField(max_length=limits.LETTER_LENGTH)
    reply_to = serializers.EmailField(max_length=EMAIL_LENGTH, default="", allow_blank=True)
    state = serializers.CharField(
        max_length=64, default=None, allow_null=True, help_text="That of a preview: 409 if it would now differ."
    )


class RecipientSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    email = serializers.CharField(source="address")
    phone = serializers.CharField()


class LetterPreviewSerializer(serializers.Serializer[Any]):
    state = serializers.CharField()
    sends_mail = serializers.BooleanField(help_text="If not, write to the `recipients` yourself.")
    subject = serializers.CharField()
    body = serializers.CharField(help_text="That of the first recipient.")
    recipients = RecipientSerializer(many=True)
    without_address = RecipientSerializer(many=True)
    signed_up_already = RecipientSerializer(many=True)
    had_it_already = RecipientSerializer(many=True)


class MailingSerializer(serializers.ModelSerializer[Mailing]):
    event = serializers.CharField(source="event.slug", help_text="The event whose addresses it used.")
    group = serializers.CharField()
    owed = serializers.IntegerField()
    sent = serializers.IntegerField()
    failed = serializers.IntegerField()
    unsure = serializers.IntegerField()

    class Meta:
        model = Mailing
        fields = [
            *("id", "event", "group", "subject", "text", "reply_to", "at"),
            *("recipients", "owed", "sent", "failed", "unsure"),
        ]


class MailingView(EventView):
    def mailing(self, pk: int) -> Mailing:
        return get_object_or_404(mailings.mailings_of(self.event), pk=pk)

    def letter(self, request: Request) -> tuple[mailings.Letter, str | None]:
        """Gives the letter, and the state of its preview."""
        data = validated(LetterSerializer, request)
        state, earlier = data.pop("state"), self.event.organisation.events.filter(slug=data.pop("earlier")).first()
        return mailings.Letter(**data, earlier=earlier), state


class MailingsView(MailingView):
    @extend_schema(tags=TAGS, summary="The mail that was sent to groups", responses=MailingSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return Response(MailingSerializer(mailings.mailings_of(self.event), many=True).data)

    @extend_schema(
        tags=TAGS,
        summary="Mail a group. It answers 200 if all have just had this mail",
        request=LetterSerializer,
        responses={200: MailingSerializer, 202: MailingSerializer, 409: Refusal},
    )
    def post(self, request: Request, slug: str) -> Response:
        letter, state = self.letter(request)
        mailing, is_new = mailings.send_letter(self.event, self.by, letter, site_of(request), state)
        return Response(MailingSerializer(self.mailing(mailing.pk)).data, status=202 if is_new else 200)


class PreviewView(MailingView):
    @extend_schema(
        tags=TAGS,
        summary="What would be sent, and to whom",
        request=LetterSerializer,
        responses=LetterPreviewSerializer,
    )
    def post(self, request: Request, slug: str) -> Response:
        plan = mailings.plan(self.event, self.letter(request)[0], site_of(request))
        preview = {
            "state": plan.state,
            "sends_mail": not mailings.why_no_mail(self.event),
            "subject": plan.mailing.subject,
            "body": plan.message_to(plan.recipients[0]).body if plan.recipients else plan.mailing.text,
            "recipients": plan.recipients,
            "without_address": plan.audience.without_address,
            "signed_up_already": plan.audience.signed_up_already,
            "had_it_already": plan.had_it_already,
        }
        return Response(LetterPreviewSerializer(preview).data)


class MailsView(MailingView):
    @extend_schema(tags=TAGS, summary="How each mail of a mailing fared", responses=MailSerializer(many=True))
    def get(self, request: Request, slug: str, pk: int) -> Response:
        return Response(MailSerializer(mailings.mails_of(self.mailing(pk)), many=True).data)


class SendAgainView(MailingView):
    @extend_schema(
        tags=TAGS, summary="Try those that failed again", request=None, responses={202: MailedSerializer, 409: Refusal}
    )
    def post(self, request: Request, slug: str, pk: int) -> Response:
        return Response({"mails": mailings.send_failed_again(self.event, self.by, self.mailing(pk))}, status=202)
