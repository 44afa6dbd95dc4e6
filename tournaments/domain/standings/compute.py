"""Computes an event's standings and stores them."""

import hashlib
import random

from django.db.models import F

from tournaments import signals
from tournaments.domain.changes import lock, transaction_in_turn
from tournaments.domain.news import Topic, tell
from tournaments.domain.standings.given import given_standings
from tournaments.domain.standings.snapshot import EventSnapshot
from tournaments.domain.standings.stage_ranking import rank_stage
from tournaments.models import Event, Stage, Standings
from tournaments.ranking import rows_to_json

# Until they replace the old ones, new standings have one of these added to their round. No other transaction sees that.
SHIFTS = range(10**6, 2 * 10**9, 10**3)


def update_standings(event: Event) -> None:
    """Computes and stores the standings after each round that has changed, unless they are current.

    `event` is read before its results, so the standings include at least the revision that they claim.
    """
    if event.standings_are_current:
        return
    revision = event.revision
    fresh, kept = ([given_standings(event)], set()) if event.results_only else _played_standings(event)
    counted_before = event.standings_revision

    with transaction_in_turn():
        # Before the lock: PostgreSQL takes long over these rows, and every slip and report would wait for it.
        shift = _store_aside(fresh)
        waiting = event.standings.filter(after_round__gte=shift)
        lock(event)
        if event.standings_revision != counted_before:
            waiting.delete()
            # Another task stored standings meanwhile: never overwrite newer ones, nor build on what was skipped.
            if not event.standings_are_current:
                signals.standings_owed.send(Event, event_id=event.pk)
            return
        event.standings.filter(after_round__lt=shift).exclude(after_round__in=kept).delete()
        waiting.update(after_round=F("after_round") - shift)
        event.standings_revision = revision
        event.save(update_fields=["standings_revision"])
        tell({topic.of(event.pk): revision for topic in (Topic.STANDINGS, Topic.PUBLIC, Topic.STAFF)})
        signals.standings_stored.send(Event, event_id=event.pk)


def _played_standings(event: Event) -> tuple[list[Standings], set[int]]:
    """The standings that have changed, and the rounds whose stored standings stay."""
    snapshot = EventSnapshot(event)
    stored = dict(event.standings.values_list("after_round", "fingerprint"))
    wanted = _fingerprints(snapshot)
    fresh = [
        _standings(snapshot, stage, after_round, fingerprint)
        for after_round, (stage, fingerprint) in wanted.items()
        if stored.get(after_round) != fingerprint
    ]
    return fresh, wanted.keys() - {standings.after_round for standings in fresh}


def _store_aside(fresh: list[Standings]) -> int:
    """Gives the shift. It is by chance, or a task would block the same rows for an action whose lock it waits for."""
    shift = random.SystemRandom().choice(SHIFTS)
    for standings in fresh:
        standings.after_round += shift
    Standings.objects.bulk_create(fresh, 1)
    return shift


def _fingerprints(snapshot: EventSnapshot) -> dict[int, tuple[Stage, str]]:
    """For each round, a digest of all that decides the standings after it. Before any round there is round 0."""
    event = snapshot.event
    stages = [(stage.format, stage.third_place, snapshot.field_of(stage)) for stage in snapshot.stages]
    scoring = (event.scheme, event.tie_breaks, event.count_best, event.neutral_byes)
    inputs = (scoring, snapshot.entries, snapshot.adjustments, snapshot.annulled, stages)
    digest = hashlib.sha256(repr(inputs).encode())
    if not snapshot.rounds:
        return {0: (snapshot.stages[0], digest.hexdigest())}
    fingerprints = {}
    for played in snapshot.rounds:
        digest.update(played.digest)
        fingerprints[played.number] = (snapshot.stage(played.stage), digest.hexdigest())
    return fingerprints


def _standings(snapshot: EventSnapshot, stage: Stage, after_round: int, fingerprint: str) -> Standings:
    ranked = rank_stage(snapshot, stage, after_round)
    return Standings(
        event=snapshot.event,
        stage_number=stage.number,
        after_round=after_round,
        rows=rows_to_json(ranked.rows),
        groups={name: rows_to_json(rows) for name, rows in ranked.groups.items()},
        fingerprint=fingerprint,
    )
