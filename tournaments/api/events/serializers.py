"""An event and its settings as JSON."""

from dataclasses import replace
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.engine import PRESETS as RULES_PRESETS
from games.engine import make_rules
from tournaments import limits
from tournaments.api import fields
from tournaments.domain.events.presets import PRESETS, Preset
from tournaments.domain.events.settings import STAGE_FIELDS
from tournaments.models import Event, Stage
from tournaments.pairing import FORMATS
from tournaments.ranking import SCHEMES, TIE_BREAKS, Scheme

OWN_FIELDS = (
    "seed_by_rating",
    *("name", "date", "location", "information", "time_zone", "count_best", "neutral_byes", "round_minutes"),
    *("prize_places", "poedelprijs", "prize_scores", "check_in", "phone_reporting", "public_replays", "archived"),
    *("photo_on_time", "house_rules", "sanctions"),
    *("self_recording", "language", "rooms", "programme", "gong"),
)


@extend_schema_field({"oneOf": [{"type": "string", "enum": list(SCHEMES)}, {"type": "object"}]})
class SchemeField(serializers.Field):
    """The name of a scheme, or a scheme of one's own. It is written back by name if it has one."""

    default_error_messages = {"invalid": f"Choose from {', '.join(SCHEMES)}, or give a scheme as an object."}

    def to_internal_value(self, data: Any) -> dict[str, Any]:
        if isinstance(data, dict):
            return Scheme.from_json(data).to_json()
        if not isinstance(data, str) or data not in SCHEMES:
            self.fail("invalid")
        return SCHEMES[data].to_json()

    def to_representation(self, value: dict[str, Any]) -> str | dict[str, Any]:
        return next((name for name, scheme in SCHEMES.items() if scheme.to_json() == value), value)


class StageSerializer(serializers.ModelSerializer[Stage]):
    format = serializers.ChoiceField(list(FORMATS))

    class Meta:
        model = Stage
        fields = STAGE_FIELDS


class SanctionSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField(help_text="warn, deduct, forfeit or disqualify")
    points = fields.Points(required=False, help_text="For deduct.")


class RoomSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=limits.ROOM_NAME_LENGTH)
    first = serializers.IntegerField(help_text="The number of its first table.")
    last = serializers.IntegerField()


class MomentSerializer(serializers.Serializer[Any]):
    time = serializers.CharField(max_length=5, help_text="Such as 19:30, in the event's time zone.")
    round = serializers.IntegerField(required=False, help_text="The round that starts then.")
    title = serializers.CharField(
        max_length=limits.MOMENT_LENGTH, required=False, help_text="Instead of a round, such as a break."
    )


class EventChangeSerializer(serializers.ModelSerializer[Event]):
    scoring = SchemeField(required=False)
    tie_breaks = serializers.ListField(child=serializers.ChoiceField(list(TIE_BREAKS)), required=False, max_length=20)
    neutral_byes = serializers.BooleanField(
        required=False, help_text="A bye gives no edge in opponents' points or in groups. On for a new event."
    )
    self_recording = serializers.BooleanField(
        required=False, help_text="Teams may record their own game. On for a new event."
    )
    sanctions = serializers.ListField(
        child=SanctionSerializer(),
        required=False,
        max_length=limits.SANCTIONS,
        help_text="What is proposed for a player's second offence against the rules of conduct, the third, and so on.",
    )
    rooms = serializers.ListField(child=RoomSerializer(), required=False, max_length=limits.ROOMS)
    programme = serializers.ListField(
        child=MomentSerializer(), required=False, max_length=limits.ROUNDS + limits.BREAKS
    )
    prize_scores = serializers.ListField(child=fields.Points(), required=False, max_length=20)

    class Meta:
        model = Event
        fields: tuple[str, ...] = (*OWN_FIELDS, "scoring", "tie_breaks")


class EventSerializer(EventChangeSerializer):
    rules = serializers.CharField(source="rules_preset")
    options = serializers.DictField(source="rules_options", child=serializers.CharField())
    stages = StageSerializer(many=True)

    class Meta:
        model = Event
        fields = (
            *("slug", *EventChangeSerializer.Meta.fields, "players_per_entry", "seats", "rules", "options"),
            *("stages", "standings_held", "finished_at", "simulated", "results_only", "places_only", "undated"),
        )


class RulesSerializer(serializers.Serializer[Any]):
    rules = serializers.ChoiceField(list(RULES_PRESETS), required=False)
    seats = serializers.IntegerField(min_value=2, max_value=8, required=False)
    options = serializers.DictField(required=False, help_text='Departures from the preset: `{"five": "push"}`.')


class RulesCorrectionSerializer(RulesSerializer, fields.Reasoned):
    pass


class NewEventSerializer(EventChangeSerializer, RulesSerializer):
    """What is left out comes from `preset`, which is `nk` unless named."""

    preset = serializers.ChoiceField(list(PRESETS), default="nk")
    format = serializers.ChoiceField(list(FORMATS), required=False)
    rounds = fields.round_number(required=False, allow_null=True)
    stages = StageSerializer(many=True, required=False, max_length=limits.STAGES)  # type: ignore[call-arg]
    players_per_entry = serializers.IntegerField(min_value=1, max_value=2, required=False)

    class Meta:
        model = Event
        fields = (
            *EventChangeSerializer.Meta.fields,
            *("preset", "format", "rounds", "stages", "players_per_entry", "rules", "seats", "options"),
        )


def preset_from(asked: dict[str, Any]) -> Preset:
    """Takes what describes the kind of event out of `asked`, leaving the event's own fields."""
    preset = PRESETS[asked.pop("preset")]
    first, *later = asked.pop("stages", None) or preset.stages
    first = dict(first)
    if (stage_format := asked.pop("format", first["format"])) != first["format"]:
        sets_own_rounds = FORMATS[stage_format].rounds_needed(4) is not None
        first = {"format": stage_format, "rounds": None if sets_own_rounds else first.get("rounds")}
    first["rounds"] = asked.pop("rounds", first.get("rounds"))

    options = {**preset.options, **asked.pop("options", {})}
    rules = make_rules(asked.pop("rules", preset.rules), asked.pop("seats", preset.seats), options)
    usual_size = preset.players_per_entry if rules.teams and stage_format != "rotating" else 1
    scheme = Scheme.from_json(asked.pop("scoring")) if "scoring" in asked else preset.scheme
    return replace(
        preset,
        stages=[first, *later],
        scheme=scheme,
        tie_breaks=asked.pop("tie_breaks", preset.tie_breaks if scheme == preset.scheme else None),
        players_per_entry=asked.pop("players_per_entry", usual_size),
        rules=rules.preset,
        seats=rules.seats,
        options=rules.options,
    )
