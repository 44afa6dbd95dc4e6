"""The article for the local paper, and a season's standings as a file."""

from typing import Any

from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from tournaments import limits
from tournaments.api import fields
from tournaments.api.base import DeskView, GivesFiles, OrganiserView, validated, validated_query
from tournaments.api.championships import PublicSeasonView
from tournaments.api.fields import operation
from tournaments.domain.championships.read import as_sheet
from tournaments.domain.errors import Conflict
from tournaments.domain.sharing.articles import Shared, discard_article, read_article, save_article
from tournaments.domain.sharing.events import SharedEvent
from tournaments.domain.sharing.seasons import SharedSeason
from tournaments.web.sharing import SHARED_KINDS, shared_file
from tournaments.web.spreadsheets import spreadsheet_response

TAG = "Sharing"


class RoundQuerySerializer(serializers.Serializer[Any]):
    after = fields.round_number(required=False, help_text="The article about the standings after this round.")


class SeasonQuerySerializer(serializers.Serializer[Any]):
    final = serializers.BooleanField(default=False, help_text="The season is over. It applies once all events count.")


class SeasonFileQuerySerializer(SeasonQuerySerializer):
    page = fields.picture_number()


class ArticleSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(max_length=limits.ARTICLE_LENGTH, help_text="The saved text, or else the draft.")
    basis = serializers.CharField(max_length=32, required=False, help_text="Names the result that the writer saw.")
    version = serializers.CharField(
        max_length=32, required=False, allow_blank=True, help_text="Names the saved text. Another one is 409 `stale`."
    )
    draft = serializers.CharField(read_only=True, help_text="What Keezen writes about the result as it is now.")
    edited = serializers.BooleanField(read_only=True, source="is_edited")
    outdated = serializers.BooleanField(read_only=True, source="is_outdated", help_text="The result changed since.")


class ArticleView(APIView):
    by: Any

    def shared(self) -> Shared:
        raise NotImplementedError

    @operation(TAG, "The article for the local paper", None, ArticleSerializer)
    def get(self, request: Request, **path: str) -> Response:
        return Response(ArticleSerializer(read_article(self.shared())).data)

    @operation(TAG, "Save a text of your own as the article", ArticleSerializer, ArticleSerializer)
    def put(self, request: Request, **path: str) -> Response:
        shared = self.shared()
        save_article(shared, self.by, **validated(ArticleSerializer, request))
        return Response(ArticleSerializer(read_article(shared)).data)

    @operation(TAG, "Throw the saved article away, and go back to the draft")
    def delete(self, request: Request, **path: str) -> Response:
        discard_article(self.shared(), self.by)
        return Response(status=204)


@extend_schema(parameters=[RoundQuerySerializer])
class EventArticleView(DeskView, ArticleView):
    def shared(self) -> Shared:
        shared = SharedEvent(self.event, validated_query(RoundQuerySerializer, self.request).get("after"))
        if shared.is_held:
            raise Conflict(_("The standings stay secret until the prize-giving."), "held")
        if not (shared.ranking.after_round or self.event.results_only):
            raise Conflict(_("There is nothing to share until the first round is under way."), "no-rounds")
        if shared.after:
            get_object_or_404(self.event.rounds, number=shared.after, published_at__isnull=False)
        return shared


@extend_schema(parameters=[SeasonQuerySerializer])
class SeasonArticleView(OrganiserView, ArticleView):
    @property
    def by(self) -> str:
        return self.account.username

    def shared(self) -> Shared:
        championship = get_object_or_404(self.account.organisation.championships, slug=self.kwargs["championship"])
        return SharedSeason(championship, **validated_query(SeasonQuerySerializer, self.request))


class SeasonFile(GivesFiles, PublicSeasonView):
    @operation(
        TAG,
        "A championship's standings as `xlsx`, `csv`, `png`, `pdf`, `html` or `txt`",
        None,
        {(200, "*/*"): OpenApiTypes.BINARY},
        parameters=[SeasonFileQuerySerializer],
    )
    def get(self, request: Request, championship: str, kind: str) -> HttpResponseBase:
        found, is_own = self.find(championship)
        asked = validated_query(SeasonFileQuerySerializer, request)
        shared = SharedSeason(found, asked["final"], is_own)
        if kind in SHARED_KINDS:
            return shared_file(request, shared, kind, asked["page"], private=is_own)
        return spreadsheet_response(found.slug, kind, as_sheet(shared.standings))
