"""Keeps logs and cases in step with what happens in their event."""

from django.dispatch import receiver

from referee.domain.logs.erasing import erase_from_logs
from referee.domain.logs.verification import ask_verification, ask_verification_of_all
from referee.domain.recording.self_recording import drop_unused_logs
from referee.domain.recording.table_penalties import drop_proposals
from referee.domain.reviews.reviewing import ask_reviews
from referee.signals import verification_owed
from referee.tasks import verify_table
from tournaments import signals
from tournaments.background.dispatch import dispatch
from tournaments.domain.changes import Change
from tournaments.domain.erasure.person import Scene
from tournaments.models import Entry, Event, Round, Table


@receiver(verification_owed)
def verify(table_id: int, **_: object) -> None:
    dispatch(verify_table, table_id)


@receiver(signals.result_changed)
def compare_log_with_new_result(table: Table, **_: object) -> None:
    if table.verification:
        ask_verification(table)


@receiver(signals.rules_changed)
def replay_logs_under_new_rules(event: Event, **_: object) -> None:
    ask_verification_of_all(event)


@receiver([signals.rules_changed, signals.event_loaded])
def review_games_again(event: Event, **_: object) -> None:
    ask_reviews(event)


@receiver(signals.link_replaced)
def end_recorder_links(change: Change, entry: Entry, **_: object) -> None:
    """Whoever had the entry's leaked link may have made these, and accepted a penalty with one."""
    entry.recorder_links.all().delete()
    drop_proposals(change, entry)


@receiver(signals.before_take_back)
def drop_empty_logs(round: Round, **_: object) -> None:
    drop_unused_logs(round)


@receiver(signals.erasing_from_event)
def erase_person(scene: Scene, **_: object) -> None:
    erase_from_logs(scene)
