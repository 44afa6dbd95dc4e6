"""Making an event, and ending it."""

import datetime
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.engine import make_rules
from games.language import language
from tournaments import ranking, signals
from tournaments.domain.changes import assign, changing, remove
from tournaments.domain.entries.members import forget_unused_players, players_of
from tournaments.domain.erasure.photos import erase_everywhere
from tournaments.domain.errors import Conflict, results_only
from tournaments.domain.events.presets import Preset
from tournaments.domain.events.sanctions import USUAL_SANCTIONS
from tournaments.domain.events.settings import STAGE_FIELDS, check_event, programme_up_to, write_stages
from tournaments.domain.face.read import images_of
from tournaments.domain.news import Topic, tell
from tournaments.domain.rounds.publishing import discard_from, refuse_if_tables_are_out, tables_out
from tournaments.domain.rounds.schedule import planned_rounds
from tournaments.formatting import short_list
from tournaments.models import Championship, Event, Organisation, Report, Stage

CARRIED_OVER = (
    "seed_by_rating",
    *("location", "information", "time_zone", "count_best", "round_minutes", "prize_places", "poedelprijs"),
    *("prize_scores", "capacity", "entry_fee", "check_in", "phone_reporting", "public_replays"),
    *("photo_on_time", "house_rules", "sanctions", "language", "logo", "sponsors"),
    *("rooms", "programme", "gong"),
    *("questions", "prize_names"),
    "currency",
)
# The example's account is made up, and nobody may be asked to pay into it.
CARRIED_OVER_IF_REAL = ("iban", "account_holder")


def create_event(
    organisation: Organisation, by: str, name: str, date: datetime.date, preset: Preset, **settings: Any
) -> Event:
    """Makes an event from a preset. `settings` are fields of the event, and go before the preset's."""
    rules = make_rules(preset.rules, preset.seats, preset.options)
    tie_breaks = ranking.default_tie_breaks(preset.scheme) if preset.tie_breaks is None else preset.tie_breaks
    event = Event(
        organisation=organisation,
        name=name,
        date=date,
        players_per_entry=preset.players_per_entry,
        seats=rules.seats,
        rules_preset=rules.preset,
        rules_options=dict(rules.options),
        scoring=preset.scheme.to_json(),
        tie_breaks=list(ranking.check_tie_breaks(tie_breaks)),
        **{
            "language": language(),
            "neutral_byes": True,
            "sanctions": list(USUAL_SANCTIONS),
            "self_recording": True,
            **preset.settings,
            **settings,
        },
    )
    event.clean_fields(exclude=["slug"])
    with transaction.atomic():
        _save_under_free_slug(event)
        with changing(event, by) as change:
            write_stages(event, preset.stages)
            for image_name, content in preset.images.items():
                event.face_images.create(name=image_name, content=content)
            check_event(event)
            # The template may have had more rounds. Where they follow from the entries, it is too early to say.
            if preset.settings.get("programme") and all(_has_known_length(stage) for stage in event.stages.all()):
                assign(event, {"programme": programme_up_to(event, planned_rounds(event))})
            change.log(gettext_noop("Event created"), after={"name": name, "date": date})
            change.recount()
    return event


def _has_known_length(stage: Stage) -> bool:
    return bool(stage.qualifiers or (stage.rounds and not stage.is_knock_out))


def free_slug(name: str, date: datetime.date) -> str:
    plain = slugify(name)[:44].strip("-_") or "keezen"
    dated = plain if str(date.year) in plain else f"{plain}-{date.year}"
    taken = set(Event.objects.filter(slug__startswith=plain).values_list("slug", flat=True))
    candidates = (plain, dated, *(f"{dated}-{number}" for number in range(2, len(taken) + 3)))
    return next(slug for slug in candidates if slug not in taken)


def _save_under_free_slug(event: Event) -> None:
    while True:
        event.slug = free_slug(event.name, event.date)
        try:
            with transaction.atomic():
                return event.save()
        except IntegrityError:
            if not Event.objects.filter(slug=event.slug).exists():
                raise


def as_preset(event: Event) -> Preset:
    """An earlier event as the template for a new one: its settings, without its entries."""
    undecided = [prize | {"entries": [], "reason": ""} for prize in event.jury_prizes]
    carried_over = CARRIED_OVER if event.simulated else CARRIED_OVER + CARRIED_OVER_IF_REAL
    return Preset(
        event.name,
        "",
        list(event.stages.values(*STAGE_FIELDS)),
        ranking.Scheme.from_json(event.scoring),
        None if event.results_only else event.tie_breaks,
        event.players_per_entry,
        event.rules_preset,
        event.seats,
        event.rules_options,
        {name: getattr(event, name) for name in carried_over} | {"jury_prizes": undecided},
        images_of(event),
    )


def finish_event(event: Event, by: str, *, anyway: bool = False) -> None:
    """Ends the event, and throws away its draft.

    `anyway` finishes with results missing. Nothing overrides an open case.
    """
    with changing(event, by) as change:
        if event.finished_at:
            return
        if event.current_round is None:
            raise Conflict(_("No round has been played yet."))
        if holds := list(event.holds.select_related("table__round")):
            raise Conflict(_("Settle this first: %(holds)s.") % {"holds": short_list(holds, "; ")}, "holds")
        disputed = Report.objects.filter(table__round__event=event, state=Report.State.CONFLICT)
        if tables := dict.fromkeys(report.table for report in disputed.select_related("table__round")):
            raise Conflict(_("Reports are in conflict at: %(tables)s.") % {"tables": short_list(tables, "; ")}, "holds")
        if not anyway:
            refuse_if_tables_are_out(event)
        if out := tables_out(event):
            change.log(gettext_noop("Finished while results were missing"), after=out)
        discard_from(change, 1)
        assign(event, {"finished_at": timezone.now()})
        change.log(gettext_noop("Event finished"))
        change.recount()


def reopen_event(event: Event, by: str) -> None:
    with changing(event, by) as change:
        if event.results_only:
            raise results_only()
        if event.finished_at:
            assign(event, {"finished_at": None, "archived": False})
            change.log(gettext_noop("Event reopened"))
            change.recount()


def delete_event(event: Event, by: str) -> None:
    """Deletes an event that has no results, or an example."""
    with changing(event, by):
        if not event.simulated and Report.objects.filter(table__round__event=event).exists():
            raise Conflict(_("This event has results and cannot be deleted. Archive it instead."), "has-results")
        players = list(players_of(Q(entry__event=event)))
        if event.photos.exists():
            erase_everywhere(event)
        for championship_id in event.championships.values_list("pk", flat=True):
            signals.championship_standings_owed.send(Championship, championship_id=championship_id)
        remove(Event.objects.filter(pk=event.pk))
        tell({Topic.GONE.of(event.pk): 0})
        forget_unused_players(players)
