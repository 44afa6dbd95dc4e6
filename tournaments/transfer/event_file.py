"""One event in a file, so that it is prepared on a server, run in an offline hall, and brought back."""

import os
from collections.abc import Callable
from contextlib import ExitStack
from typing import IO, Any

from django.db import models, transaction
from django.urls import NoReverseMatch, reverse
from django.utils.translation import gettext as _

from tournaments import signals
from tournaments.domain.changes import changing, lock
from tournaments.domain.entries.members import forget_unused_players, players_of
from tournaments.domain.errors import REFUSALS, BadInput, Conflict, reasons
from tournaments.domain.events.lifecycle import free_slug
from tournaments.domain.events.settings import check_event
from tournaments.domain.news import Topic
from tournaments.domain.standings.compute import update_standings
from tournaments.formatting import short_list
from tournaments.models import Event, Mail, Organisation, Photo, Player, Table
from tournaments.models.introspection import stored_fields
from tournaments.pairing import FORMATS
from tournaments.ranking import Slip
from tournaments.transfer import archive, kept
from tournaments.transfer.allowance import Allowance
from tournaments.transfer.comparison import REPLACED, UPLOADED, Comparison, compare, state_of
from tournaments.transfer.contents import parts
from tournaments.transfer.errors import damaged, loading
from tournaments.transfer.face import encode_images_again
from tournaments.transfer.photos import load_pictures
from tournaments.transfer.players import Arrivals
from tournaments.transfer.revocations import Revocations
from tournaments.transfer.rows import Rows

BATCH = 500


def download_event(event: Event, file: IO[bytes]) -> None:
    """Writes the event, what `contents` lists of it, and the players whom those rows name."""
    own = {model: model._base_manager.filter(**{way: event}) for model, way in parts().items()}
    # Mail that is still owed stays here, or both installations would send it.
    own[Mail] = own[Mail].exclude(state=Mail.State.OWED)
    named = models.Q()
    for model, rows in own.items():
        for field in stored_fields(model):
            if field.related_model is Player:
                named |= models.Q(pk__in=rows.values(field.attname))
    archive.write_archive(
        file, archive.EVENT, [Event.objects.filter(pk=event.pk), Player.objects.filter(named), *own.values()]
    )


def _read(file: IO[bytes]) -> Rows:
    rows = archive.read_archive(file, archive.EVENT, [Event, Player, *parts()], Allowance())
    if len(rows[Event]) != 1:
        raise damaged()
    return rows


@loading()
def compare_file(organisation: Organisation, file: IO[bytes]) -> Comparison | None:
    """How the file differs from the event that it would replace, or None if the organisation does not have it."""
    rows = _read(file)
    with archive.one_moment():
        present = organisation.events.filter(uuid=rows[Event][0].uuid).first()
        return compare(present, rows) if present else None


@loading()
def upload_event(
    organisation: Organisation,
    by: str,
    file: IO[bytes],
    *,
    replace: bool = False,
    state: str | None = None,
    tell: Callable[[str], object] = lambda _sentence: None,
) -> Event:
    """Loads an event's file. One that the organisation has is replaced only when asked, and a copy of it is kept.

    With the `state` of a comparison, it is replaced only if it has not changed since. Merges, corrected names,
    erasures and revoked links hold against the file, and `tell` gets a sentence about each kind that did.
    """
    rows = _read(file)
    encode_images_again(rows)
    [event] = rows[Event]
    with ExitStack() as on_failure:
        with transaction.atomic():
            # Registered first, so that a task that fails after the commit cannot cost the copy.
            transaction.on_commit(on_failure.pop_all)
            Organisation.objects.select_for_update(no_key=True).get(pk=organisation.pk)
            present = organisation.events.filter(uuid=event.uuid).first()
            if present:
                _check_replacing(present, replace, state)
                copy = kept.new_version_path(present)
                on_failure.callback(copy.unlink, missing_ok=True)
                with copy.open("wb") as written:
                    download_event(present, written)
                    # The copy must be on disk before the commit is, or a power cut could cost both.
                    written.flush()
                    os.fsync(written.fileno())
            notes = _load(organisation, by, event, present, rows, file)
        on_failure.pop_all()
    for note in notes:
        tell(note)
    return event


def _check_replacing(event: Event, replace: bool, state: str | None) -> None:
    lock(event)
    if not replace:
        message = _("You already have this event, as “%(name)s”. Say that it may be replaced by the file.")
        raise Conflict(message % {"name": event.name}, "exists")
    if state is not None and state != state_of(event):
        raise Conflict(_("The event has changed since it was compared, so it was not replaced."), "changed")


def _load(
    organisation: Organisation, by: str, event: Event, present: Event | None, rows: Rows, file: IO[bytes]
) -> list[str]:
    """Gives what the organiser should be told."""
    arrivals = Arrivals(organisation, present, rows)
    revocations = Revocations(present) if present else None
    earlier_players = _clear(present) if present else []
    photos = {photo.pk: photo for photo in rows[Photo]}
    try:
        _insert(organisation, event, present, rows, arrivals.save())
        _check(event)
    except REFUSALS as refusal:
        raise damaged(" ".join(reasons(refusal))) from None
    load_pictures(file, photos)
    signals.event_loaded.send(Event, event=event)
    with changing(event, by) as change:
        notes = [*arrivals.settle(event, by), *(revocations.repeat_in(change) if revocations else [])]
        lock(event)
        change.log(REPLACED if present else UPLOADED, topic=Topic.GONE)
    forget_unused_players(earlier_players)
    if staff := event.staff.exclude(secret__in=revocations.staff_secrets if revocations else []):
        message = _("These volunteers' links came with the file, and now work here. See Staff: %(names)s.")
        notes.append(message % {"names": short_list(staff)})
    return notes


def _clear(event: Event) -> list[int]:
    """Empties the event, and gives its players. Its own row stays, and so do the championships that count it."""
    players = list(players_of(models.Q(entry__event=event)))
    event.standings.all().delete()
    for model, way in reversed(parts().items()):
        model._base_manager.filter(**{way: event}).delete()
    return players


def _insert(
    organisation: Organisation, event: Event, present: Event | None, rows: Rows, players: dict[int, int]
) -> None:
    """Every key is looked up among the file's own rows, so a file can point at nothing else."""
    keys: dict[Any, dict[int, int]] = {}
    old_key, old_revision = event.pk, event.revision
    _save_event(organisation, event, present)
    keys[Event] = {old_key: event.pk}
    keys[Player] = players

    for model in parts():
        instances, old_keys = rows[model], [instance.pk for instance in rows[model]]
        for field in stored_fields(model):
            if field.is_relation:
                for instance in instances:
                    if (key := getattr(instance, field.attname)) is not None:
                        setattr(instance, field.attname, keys[field.related_model][key])
            elif field.unique and not field.primary_key:
                _renew_taken_codes(model, field, instances)
        for instance in instances:
            instance.pk = None
        model._base_manager.bulk_create(instances, BATCH)
        keys[model] = dict(zip(old_keys, (instance.pk for instance in instances), strict=True))
    event.rounds.filter(drawn_at_revision=old_revision).update(drawn_at_revision=event.revision)


def _save_event(organisation: Organisation, event: Event, present: Event | None) -> None:
    event.organisation, event.standings_revision = organisation, 0
    event.restored_at = present.restored_at if present else None
    if present:
        # The counters only go up, so that no page or task takes the new event for the old.
        event.id, event.slug = present.pk, present.slug
        event.revision = max(event.revision, present.revision) + 1
        event.edition = max(event.edition, present.edition) + 1
    else:
        event.pk = None
        if Event.objects.filter(slug=event.slug).exists():
            event.slug = free_slug(event.name, event.date)
    event.clean_fields()
    event.save()


def _renew_taken_codes(model: type[models.Model], field: Any, instances: list[Any]) -> None:
    """Printed cards and slips keep working, unless another organisation here has a copy of this event."""
    for start in range(0, len(instances), BATCH):
        batch = {getattr(instance, field.name): instance for instance in instances[start : start + BATCH]}
        for taken in model._base_manager.filter(**{f"{field.name}__in": batch}).values_list(field.name, flat=True):
            setattr(batch[taken], field.name, field.get_default())


def _check(event: Event) -> None:
    """Refuses rows that are sound by themselves, but with which the event's pages would not work."""
    if event.rules.options != event.rules_options or event.players_per_entry < 1:
        raise BadInput(_("Its game rules are incomplete."))
    stages = list(event.stages.all())
    if not stages or any(stage.number != at or stage.format not in FORMATS for at, stage in enumerate(stages, 1)):
        raise BadInput(_("A stage is missing, or has an unknown format."))
    check_event(event)
    for page in event.holds.values_list("page", flat=True):
        try:
            reverse(page, args=[event.slug])
        except NoReverseMatch:
            raise BadInput(_("A matter to be settled names an unknown page.")) from None
    for table in Table.objects.filter(round__event=event).select_related("round").with_details():
        if len(table.sides) < 2 or not all(_fits(report.as_slip, table) for report in table.reports.all()):
            raise BadInput(_("The sides or the results do not fit at: %(table)s.") % {"table": table})
    update_standings(event)


def _fits(slip: Slip, table: Table) -> bool:
    """Whether it names this table's sides and no others. After a no-show it names only the absent."""
    sides, named = {side.key for side in table.sides}, {*slip.pawns, *slip.points, *slip.absent}
    return {*named, *slip.order} <= sides and (named == sides or slip.ended == "no-show")
