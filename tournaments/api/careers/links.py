"""Players' private links, for the organiser."""

from typing import Any

from django.http import Http404, HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.base import GivesFiles
from tournaments.api.fields import operation
from tournaments.api.players import PlayerBase, PlayerSerializer
from tournaments.api.ratings import TAG
from tournaments.domain.careers.handing_out import address_of, pages_of, recipients
from tournaments.domain.players import pages
from tournaments.models import PlayerPage
from tournaments.web.addresses import site_of
from tournaments.web.careers import asked_event, links_file

EVENT = OpenApiParameter("event", description="The slug of an event, for its players only.")


class PlayerLinkSerializer(serializers.Serializer[Any]):
    player = PlayerSerializer()
    secret = serializers.CharField()
    link = serializers.SerializerMethodField()
    public_key = serializers.CharField(allow_null=True, help_text="Null unless the player agrees to a public page.")
    agreed_at = serializers.DateTimeField(allow_null=True)

    def get_link(self, page: PlayerPage) -> str:
        return address_of(page, self.context["site"])


class LinkBase(PlayerBase):
    def links(self, found: Any, many: bool = False) -> Response:
        return Response(PlayerLinkSerializer(found, many=many, context={"site": site_of(self.request)}).data)


class LinkView(LinkBase):
    @operation(TAG, "The player's private link, if there is one", answers=PlayerLinkSerializer)
    def get(self, request: Request, pk: int) -> Response:
        page = pages.page_of(self.find(pk))
        if page is None:
            raise Http404
        return self.links(page)

    @operation(TAG, "Gives the player's private link, made if need be", answers=PlayerLinkSerializer)
    def post(self, request: Request, pk: int) -> Response:
        return self.links(pages.give_link(self.find(pk)))

    @operation(TAG, "Ends the link and the public page")
    def delete(self, request: Request, pk: int) -> Response:
        pages.remove_link(self.find(pk))
        return Response(status=204)


class ReplaceLinkView(LinkBase):
    @operation(TAG, "Replaces the link, and makes the page private", answers=PlayerLinkSerializer)
    def post(self, request: Request, pk: int) -> Response:
        return self.links(pages.replace_link(self.find(pk)))


class ConsentView(LinkBase):
    @operation(TAG, "Makes the page private. Only the link's holder can make it public")
    def delete(self, request: Request, pk: int) -> Response:
        pages.make_private(self.find(pk))
        return Response(status=204)


class LinksView(LinkBase):
    @operation(
        TAG,
        "Gives every player's link, made if need be",
        answers=PlayerLinkSerializer(many=True),
        parameters=[EVENT],
    )
    def post(self, request: Request) -> Response:
        organisation = self.account.organisation
        players = recipients(organisation, asked_event(request, organisation))
        pages.give_links(organisation, players)
        return self.links(pages_of(players), many=True)


class LinksFile(GivesFiles, PlayerBase):
    @operation(TAG, "The links that were made: `pdf`, `xlsx` or `csv`", answers=OpenApiTypes.BINARY, parameters=[EVENT])
    def get(self, request: Request, kind: str) -> HttpResponse:
        return links_file(request, self.account.organisation, kind)
