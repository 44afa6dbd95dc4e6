"""Computes an event's standings and stores them."""

import hashlib

from tournaments import signals
from tournaments.domain.changes import writing
from tournaments.domain.news import Topic, tell
from tournaments.domain.standings.snapshot import EventSnapshot
from tournaments.domain.standings.stage_ranking import rank_stage
from tournaments.models import Event, Stage, Standings
from tournaments.ranking import rows_to_json


def update_standings(event: Event) -> None:
    """Computes and stores the standings after each round that has changed, unless they are current.

    `event` is read before its results, so the standings include at least the revision that they claim.
    """
    if event.standings_are_current:
        return
    revision = event.revision
    snapshot = EventSnapshot(event)
    stored = dict(event.standings.values_list("after_round", "fingerprint"))
    wanted = _fingerprints(snapshot)
    fresh = [
        _standings(snapshot, stage, after_round, fingerprint)
        for after_round, (stage, fingerprint) in wanted.items()
        if stored.get(after_round) != fingerprint
    ]
    counted_before = event.standings_revision

    with writing(event):
        if event.standings_revision != counted_before:
            # Another task stored standings meanwhile: never overwrite newer ones, nor build on what was skipped.
            if not event.standings_are_current:
                signals.standings_owed.send(Event, event_id=event.pk)
            return
        kept = wanted.keys() - {standings.after_round for standings in fresh}
        event.standings.exclude(after_round__in=kept).delete()
        Standings.objects.bulk_create(fresh, 1)
        event.standings_revision = revision
        event.save(update_fields=["standings_revision"])
        tell({topic.of(event.pk): revision for topic in (Topic.STANDINGS, Topic.PUBLIC, Topic.STAFF)})
        signals.standings_stored.send(Event, event_id=event.pk)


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
