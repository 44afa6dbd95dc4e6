"""Making, changing and deleting a championship."""

from collections.abc import Collection
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import F, QuerySet
from django.utils.text import slugify
from django.utils.translation import gettext as _

from tournaments import signals
from tournaments.domain.changes import assign
from tournaments.domain.errors import BadInput, changed_meanwhile
from tournaments.formatting import short_list
from tournaments.models import Event, Organisation
from tournaments.models.championships import MOST_EVENTS, Championship
from tournaments.ranking.exact import MAX_POINTS, is_points

MOST_PLACES_WITH_POINTS = 1_000


def create_championship(organisation: Organisation, events: Collection[Event] = (), **settings: Any) -> Championship:
    """Makes a championship over these events. `settings` are fields of the championship."""
    championship = Championship(organisation=organisation, **settings)
    championship.clean_fields(exclude=["slug"])
    _check(championship, events)
    with transaction.atomic():
        _save_under_free_slug(championship)
        championship.events.set(events)
        signals.championship_standings_owed.send(Championship, championship_id=championship.pk)
    return championship


def update_championship(championship: Championship, events: Collection[Event] | None = None, **settings: Any) -> None:
    """Changes its settings or its events. Its address stays when its name changes, so that links keep working."""
    with transaction.atomic():
        if not lock(championship):
            raise changed_meanwhile()
        assign(championship, settings)
        _check(championship, list(championship.events.all()) if events is None else events)
        if events is not None:
            championship.events.set(events)
        recount(Championship.objects.filter(pk=championship.pk))


def delete_championship(championship: Championship) -> None:
    """Deletes the championship. Its events and their results stay."""
    with transaction.atomic():
        if lock(championship):
            championship.delete()


def lock(championship: Championship) -> bool:
    """Waits for its other writers and reloads it. False if it no longer exists."""
    try:
        championship.refresh_from_db(from_queryset=Championship.objects.select_for_update(no_key=True))
    except Championship.DoesNotExist:
        return False
    return True


def recount(championships: QuerySet[Championship]) -> None:
    """Has their standings computed again, for a change that their events do not show."""
    championships.update(revision=F("revision") + 1)
    for championship_id in championships.values_list("pk", flat=True):
        signals.championship_standings_owed.send(Championship, championship_id=championship_id)


def _check(championship: Championship, events: Collection[Event]) -> None:
    if len(events) > MOST_EVENTS:
        raise BadInput(_("A championship holds at most %(most)s events.") % {"most": MOST_EVENTS})
    if any(event.organisation_id != championship.organisation_id for event in events):
        raise BadInput(_("That event belongs to another organisation."))
    if championship.ranks_pairs and (alone := [event for event in events if not event.has_teams]):
        message = _("Players enter alone in %(events)s, so there are no pairs to rank. Rank players instead.")
        raise BadInput(message % {"events": short_list(alone)})
    points = championship.place_points
    if len(points) > MOST_PLACES_WITH_POINTS or not all(map(is_points, points)):
        message = _("Points by place are at most %(places)s numbers, each from 0 to %(most)s.")
        raise BadInput(message % {"places": MOST_PLACES_WITH_POINTS, "most": MAX_POINTS})
    if points != sorted(points, reverse=True):
        raise BadInput(_("A lower place cannot earn more points than a higher one."))
    if points and championship.method != Championship.Method.PLACE:
        raise BadInput(_("Points by place only apply when ranking by places. Choose that, or leave them empty."))


def _save_under_free_slug(championship: Championship) -> None:
    plain = slugify(championship.name)[:50].strip("-_") or "keezen"
    while True:
        taken = set(Championship.objects.filter(slug__startswith=plain).values_list("slug", flat=True))
        candidates = (plain, *(f"{plain}-{number}" for number in range(2, len(taken) + 2)))
        championship.slug = next(slug for slug in candidates if slug not in taken)
        try:
            with transaction.atomic():
                return championship.save()
        except IntegrityError:
            if not Championship.objects.filter(slug=championship.slug).exists():
                raise
