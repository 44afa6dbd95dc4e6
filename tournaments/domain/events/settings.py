"""Adapting an event: its details, stages, scoring and game rules."""

import zoneinfo
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.engine import Rules
from tournaments import limits, ranking, signals
from tournaments.domain.changes import assign, changing, remove
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.events.payment_details import check_payment_details, tidy_iban
from tournaments.domain.rounds.schedule import planned_rounds
from tournaments.domain.standings.preview import Shift, shifts
from tournaments.domain.standings.visibility import Visibility
from tournaments.models import Event, Report, Stage
from tournaments.models.json_types import StoredMoment
from tournaments.pairing import FORMATS

FIELDS_THAT_COUNT = {"scoring", "tie_breaks", "count_best", "neutral_byes", "seed_by_rating", "check_in"}
FIELDS_THAT_ORDER_PRIZES = {"prize_places", "poedelprijs", "prize_scores"}
STAGE_FIELDS = ("format", "rounds", "qualifiers", "legs", "groups", "third_place", "by_standing", "level_rule")


@cache
def time_zones() -> list[str]:
    return sorted(zone for zone in zoneinfo.available_timezones() if "/" in zone or zone == "UTC")


def update_event(event: Event, by: str, **fields: Any) -> None:
    """Changes any of the event's own fields, apart from its game rules."""
    with changing(event, by) as change:
        if "scoring" in fields:
            _check_scoring(event, ranking.Scheme.from_json(fields["scoring"]))
        if "tie_breaks" in fields:
            fields["tie_breaks"] = list(ranking.check_tie_breaks(fields["tie_breaks"]))
        if "iban" in fields:
            fields["iban"] = tidy_iban(fields["iban"])
        before, after = assign(event, fields)
        if "date" in after:
            assign(event, {"undated": False})
        check_event(event)
        if after:
            change.log(gettext_noop("Settings changed"), before=before, after=after)
        if Visibility(event).is_held and FIELDS_THAT_ORDER_PRIZES & after.keys():
            # The step that was reached would now stand for another prize.
            assign(event, {"prizes_revealed": 0})
        if FIELDS_THAT_COUNT & after.keys():
            change.recount()


def effect_of_scoring(event: Event, fields: Mapping[str, Any]) -> list[Shift]:
    """Whose final place or points this scoring would change. Empty until the event is finished."""
    if not event.finished_at or event.results_only:
        return []
    if "scoring" in fields:
        _check_scoring(event, ranking.Scheme.from_json(fields["scoring"]))
    return shifts(event, fields)


def _check_scoring(event: Event, scheme: ranking.Scheme) -> None:
    results = Report.objects.filter(table__round__event=event, state__in=[Report.State.COUNTED, *Report.OPEN_STATES])
    if scheme.entered_points != event.scheme.entered_points and results.exists():
        raise Conflict(_("There are results already, so this event cannot change between pawns and entered points."))


def check_event(event: Event) -> None:
    """Refuses settings that do not go together."""
    if event.time_zone not in time_zones():
        raise BadInput(_("“%(zone)s” is not a known time zone.") % {"zone": event.time_zone})
    if event.registration_opens and event.registration_closes and event.registration_closes <= event.registration_opens:
        raise BadInput(_("Registration cannot close before it opens."))
    check_payment_details(event)
    if event.players_per_entry > event.players_per_side:
        raise BadInput(_("Entries are pairs here, so the game must be played with partners."))
    for stage in event.stages.all():
        if not FORMATS[stage.format].fits(event.sides_per_table, event.entries_per_side) or (
            stage.format == "rotating" and event.has_teams
        ):
            message = _("The format “%(format)s” does not suit %(entries)s at tables of %(seats)s under these rules.")
            entries = _("fixed pairs") if event.has_teams else _("individuals")
            raise BadInput(message % {"format": stage, "entries": entries, "seats": event.seats})


def set_stages(event: Event, by: str, stages: Sequence[Mapping[str, Any]]) -> None:
    """Replaces the event's stages. A stage that has begun keeps its format, but may get more or fewer rounds."""
    with changing(event, by) as change:
        change.refuse_if_finished()
        before = list(event.stages.values(*STAGE_FIELDS))
        had_rounds = planned_rounds(event)
        write_stages(event, stages)
        check_event(event)
        if (rounds := planned_rounds(event)) < had_rounds:
            update_event(event, by, programme=programme_up_to(event, rounds))
        after = list(event.stages.values(*STAGE_FIELDS))
        if after != before:
            change.log(gettext_noop("Rounds and stages changed"), before=before, after=after)
            change.recount()


def programme_up_to(event: Event, rounds: int) -> list[StoredMoment]:
    """Its programme without the start times of later rounds."""
    return [each for each in event.programme if each.get("round", 0) <= rounds]


def write_stages(event: Event, stages: Sequence[Mapping[str, Any]]) -> None:
    if not 1 <= len(stages) <= limits.STAGES:
        raise BadInput(_("An event has from 1 to %(most)s stages.") % {"most": limits.STAGES})
    stored = {stage.number: stage for stage in event.stages.all()}
    for number, values in enumerate(stages, 1):
        if values.get("format") not in FORMATS:
            raise BadInput(_("Choose a format from: %(formats)s.") % {"formats": ", ".join(FORMATS)})
        stage = stored.pop(number, None) or Stage.objects.create(event=event, number=number, format=values["format"])
        before, _after = assign(stage, {**values, "qualifiers": values.get("qualifiers") if number > 1 else None})
        _check_stage(stage, changed=set(before))
    for stage in stored.values():
        if stage.played_rounds.filter(published_at__isnull=False).exists():
            raise Conflict(_("Stage %(number)s has begun and cannot be removed.") % {"number": stage.number})
        remove(stage.played_rounds.all())
        stage.delete()


def _check_stage(stage: Stage, changed: set[str]) -> None:
    values = {"number": stage.number}
    if not stage.rounds and FORMATS[stage.format].rounds_needed(4) is None:
        raise BadInput(_("Say how many rounds stage %(number)s has.") % values)
    fewest = 2 * stage.event.entries_per_side
    if stage.number > 1 and (stage.qualifiers or 0) < fewest:
        raise BadInput(_("At least %(fewest)s must go through to stage %(number)s.") % (values | {"fewest": fewest}))
    published = stage.played_rounds.filter(published_at__isnull=False).count()
    if published and changed & {"format", "qualifiers", "groups"}:
        raise Conflict(_("Stage %(number)s has begun, so its format and its field are fixed.") % values)
    if stage.rounds and stage.rounds < published:
        raise Conflict(_("Stage %(number)s already has %(rounds)s rounds.") % (values | {"rounds": published}))
    if changed & {"format", "qualifiers", "groups"}:
        assign(stage, {"chosen_groups": []})
    drafts = stage.played_rounds.filter(published_at=None)
    if changed & {"format", "qualifiers", "groups"} or stage.rounds == published:
        remove(drafts)
    ahead = drafts.filter(drawn_ahead=True)
    remove(ahead.filter(number__gt=stage.rounds) if stage.is_by_lot else ahead)


def set_rules(event: Event, by: str, rules: Rules, reason: str = "") -> None:
    """Changes the game rules.

    Once a round is published this is a correction: it takes a reason, and every log is verified again.
    """
    with changing(event, by) as change:
        old = event.rules
        if (old, old.preset) == (rules, rules.preset):
            return
        same_tables = (old.seats, old.options["teams"]) == (rules.seats, rules.options["teams"])
        if not same_tables and event.rounds.exists():
            raise Conflict(_("Rounds have been drawn, so the number of players at a table and their sides are fixed."))
        if event.current_round and not reason.strip():
            raise BadInput(_("Play has begun, so a change of the game rules needs a reason."))
        assign(event, {"rules_preset": rules.preset, "seats": rules.seats, "rules_options": dict(rules.options)})
        check_event(event)
        before, after = ({"rules": each.preset, "seats": each.seats, **each.options} for each in (old, rules))
        differing = [name for name in after if before[name] != after[name]]
        change.log(
            gettext_noop("Game rules changed"),
            before={name: before[name] for name in differing},
            after={name: after[name] for name in differing},
            reason=reason,
        )
        if not same_tables:
            change.recount()
        signals.rules_changed.send(Event, event=event)
