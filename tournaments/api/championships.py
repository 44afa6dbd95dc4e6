"""Championships, and sending qualifiers to a final."""

from typing import Any

import msgspec
from django.http import Http404, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import limits
from tournaments.api.base import OrganiserView, Refusal, validated, validated_query
from tournaments.api.players import PlayerSerializer
from tournaments.domain.championships import finals
from tournaments.domain.championships.championships import (
    MOST_PLACES_WITH_POINTS,
    create_championship,
    delete_championship,
    update_championship,
)
from tournaments.domain.championships.read import MISSED, Score, SeasonLine, season_standings
from tournaments.models import Account, Championship, Event
from tournaments.models.championships import MOST_EVENTS
from tournaments.ranking.exact import MAX_POINTS
from tournaments.web.caching import conditional, event_state

TAGS = ["championships"]


class OwnEvent(serializers.SlugRelatedField[Event]):
    """One of the caller's events, by its slug."""

    def __init__(self, **options: Any) -> None:
        super().__init__(slug_field="slug", queryset=Event.objects.none(), **options)

    def get_queryset(self) -> Any:
        account = self.context.get("account")
        return account.organisation.events.all() if account else Event.objects.none()

    def to_internal_value(self, data: Any) -> Event:
        return super().to_internal_value(serializers.SlugField().run_validation(data))


class OwnEvents(serializers.ListField):
    """As `OwnEvent(many=True)`, which cannot have a `max_length`."""

    child = OwnEvent()

    def run_child_validation(self, data: Any) -> list[Event]:
        """Programs find the refusal under the field's own name, without a place in the list."""
        return [self.child.run_validation(slug) for slug in data]

    def to_representation(self, data: Any) -> list[Any]:
        return super().to_representation(data.all())


class ChampionshipSerializer(serializers.ModelSerializer[Championship]):
    events = OwnEvents(required=False, max_length=MOST_EVENTS)
    place_points = serializers.ListField(
        child=serializers.FloatField(min_value=0, max_value=MAX_POINTS),
        required=False,
        max_length=MOST_PLACES_WITH_POINTS,
        help_text="With method `place`: what first, second and so on earn. Empty adds up the places.",
    )

    class Meta:
        model = Championship
        fields = [
            *("slug", "name", "events", "competitors", "method"),
            *("place_points", "count_best", "min_attendance", "public", "is_over"),
        ]
        read_only_fields = ["slug"]

    def validate_place_points(self, points: list[float]) -> list[float]:
        return [int(each) if each.is_integer() else each for each in points]


class SeasonEventSerializer(serializers.Serializer[Any]):
    slug = serializers.SlugField()
    name = serializers.CharField()
    date = serializers.DateField()


class SeasonScoreSerializer(serializers.Serializer[Any]):
    value = serializers.FloatField(allow_null=True, help_text="What the event adds, unless it is dropped.")
    place = serializers.IntegerField(allow_null=True, help_text="Null for a missed event.")
    dropped = serializers.BooleanField()


class SeasonLineSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(allow_null=True, help_text="Null below the minimum attendance.")
    name = serializers.CharField()
    players = PlayerSerializer(many=True)
    total = serializers.FloatField()
    attended = serializers.IntegerField()
    scores = SeasonScoreSerializer(many=True, help_text="One for each of `events`.")


class SeasonStandingsSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    current = serializers.BooleanField(help_text="False while a change waits to be counted.")
    events = SeasonEventSerializer(many=True, help_text="Those that count, oldest first.")
    rows = SeasonLineSerializer(many=True)


class QualifiersQuery(serializers.Serializer[Any]):
    places = serializers.IntegerField(min_value=1, max_value=limits.ENTRIES)
    each_event = serializers.BooleanField(default=False, help_text="For a championship: that many from each event.")
    pass_on = serializers.BooleanField(default=False, help_text="Gives an erased player's place to the next.")


class QualifiersSerializer(QualifiersQuery):
    final = OwnEvent()
    chosen = serializers.ListField(
        child=serializers.CharField(),
        default=list,
        max_length=limits.ENTRIES,
        help_text="The keys of those who go through on a tie.",
    )


class CandidateSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    rank = serializers.IntegerField()
    name = serializers.CharField()


class SelectionSerializer(serializers.Serializer[Any]):
    slug = serializers.SlugField(source="source.slug", help_text="Of the event or the championship.")
    through = CandidateSerializer(many=True)
    level = CandidateSerializer(many=True, help_text="These tie for the last `places_left` places.")
    places_left = serializers.IntegerField()
    erased = CandidateSerializer(many=True, help_text="These would have qualified, but cannot enter.")


class SentSerializer(serializers.Serializer[Any]):
    added = serializers.ListField(child=serializers.IntegerField(), help_text="The new entries' numbers.")
    passed_over = serializers.ListField(child=serializers.CharField(), help_text="Why the others were not added.")


@extend_schema(tags=TAGS)
class ChampionshipsView(OrganiserView):
    @extend_schema(operation_id="championships_list", responses=ChampionshipSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The organisation's championships, newest first."""
        listed = self.account.organisation.championships.prefetch_related("events")
        return Response(ChampionshipSerializer(listed, many=True).data)

    @extend_schema(request=ChampionshipSerializer, responses={201: ChampionshipSerializer, 400: Refusal})
    def post(self, request: Request) -> Response:
        """Makes a championship."""
        settings = validated(ChampionshipSerializer, request, context={"account": self.account})
        made = create_championship(self.account.organisation, **settings)
        return Response(ChampionshipSerializer(made).data, status=201)


@extend_schema(tags=TAGS)
class ChampionshipView(OrganiserView):
    def find(self, slug: str) -> Championship:
        return get_object_or_404(self.account.organisation.championships, slug=slug)

    @extend_schema(responses=ChampionshipSerializer)
    def get(self, request: Request, championship: str) -> Response:
        """Its settings and events."""
        return Response(ChampionshipSerializer(self.find(championship)).data)

    @extend_schema(request=ChampionshipSerializer, responses={200: ChampionshipSerializer, 400: Refusal})
    def patch(self, request: Request, championship: str) -> Response:
        """Changes the fields that are sent. `events` replaces the list."""
        found = self.find(championship)
        changes = validated(ChampionshipSerializer, request, partial=True, context={"account": self.account})
        update_championship(found, **changes)
        return Response(ChampionshipSerializer(found).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, championship: str) -> Response:
        """Deletes it. Its events stay."""
        delete_championship(self.find(championship))
        return Response(status=204)


class PublicSeasonView(OrganiserView):
    permission_classes = []
    public = True

    def find(self, slug: str) -> tuple[Championship, bool]:
        """The championship, and whether it is the caller's own. Others find only a public one."""
        found, user = get_object_or_404(Championship, slug=slug), self.request.user
        is_own = isinstance(user, Account) and user.organisation_id == found.organisation_id
        if not (is_own or found.public):
            raise Http404
        return found, is_own


@extend_schema(tags=TAGS)
class SeasonStandingsView(PublicSeasonView):
    @extend_schema(responses=SeasonStandingsSerializer)
    def get(self, request: Request, championship: str) -> HttpResponseBase:
        """Its standings. Without its organiser's token, events whose standings are held are left out."""
        found, is_own = self.find(championship)
        standings = season_standings(found, public=not is_own)

        def build() -> HttpResponse:
            events = SeasonEventSerializer(standings.events, many=True).data
            answer = {"name": found.name, "current": standings.current, "events": list(events)}
            rows = [_line_as_json(line) for line in standings.lines()]
            return HttpResponse(msgspec.json.encode({**answer, "rows": rows}), "application/json")

        # An event's edition rises when one of its players is renamed or erased.
        editions = [event_state(event) for event in standings.events]
        state = (found.pk, found.revision, found.counted_state, standings.current, editions, is_own)
        return conditional(request, state, build, private=is_own)


def _score_as_json(score: Score) -> dict[str, Any]:
    return {**score._asdict(), "value": None if score.value is None else float(score.value)}


def _line_as_json(line: SeasonLine) -> dict[str, Any]:
    """What `SeasonLineSerializer` describes. That takes several times as long for a whole season."""
    missed = _score_as_json(MISSED)  # in a long season that is nearly every score
    return {
        "rank": line.rank,
        "name": line.name,
        "players": [{"id": player.pk, "name": player.name} for player in line.players],
        "total": float(line.total),
        "attended": line.attended,
        "scores": [missed if score is MISSED else _score_as_json(score) for score in line.scores],
    }


@extend_schema(tags=TAGS)
class QualifiersView(OrganiserView):
    """Serves an event and a championship alike. It takes an organiser's token, as it changes another event."""

    def find(self, slug: str = "", championship: str = "") -> Event | Championship:
        if championship:
            return get_object_or_404(Championship, organisation=self.account.organisation_id, slug=championship)
        return get_object_or_404(Event, organisation=self.account.organisation_id, slug=slug)

    @extend_schema(parameters=[QualifiersQuery], responses={200: SelectionSerializer(many=True), 409: Refusal})
    def get(self, request: Request, **path: str) -> Response:
        """Who would go through, and who ties at the cut."""
        source = self.find(**path)
        query = validated_query(QualifiersQuery, request)
        return Response(SelectionSerializer(finals.best_of(source, **query), many=True).data)

    @extend_schema(request=QualifiersSerializer, responses={200: SentSerializer, 400: Refusal, 409: Refusal})
    def post(self, request: Request, **path: str) -> Response:
        """Enters them in the final. Twice adds nothing. A tie that `chosen` does not settle is 409 `tie-at-cut`."""
        source = self.find(**path)
        asked = validated(QualifiersSerializer, request, context={"account": self.account})
        selections = finals.best_of(source, asked["places"], asked["each_event"], asked["pass_on"])
        sent = finals.send_qualifiers(asked["final"], self.account.username, selections, asked["chosen"])
        return Response({"added": [entry.number for entry in sent.added], "passed_over": sent.passed_over})
