"""Starts the tasks that the domain's signals ask for, and keeps sign-ups in step with their entries."""

from django.db import transaction
from django.dispatch import receiver

from tournaments import signals, tasks
from tournaments.background.dispatch import dispatch
from tournaments.domain.changes import Change
from tournaments.domain.hall.prizes import take_from_jury_prizes
from tournaments.domain.ratings.compute import update_ratings
from tournaments.domain.registration.leaving import cancel_sign_ups_of, tell_sign_ups_of
from tournaments.domain.results.phone_reports import withdraw_reports_of
from tournaments.domain.rounds.schedule import refuse_unplanned_round
from tournaments.domain.sharing.documents import forget_files
from tournaments.models import Entry, Event


@receiver(signals.standings_owed)
def compute_standings(event_id: int, **_: object) -> None:
    dispatch(tasks.compute_standings, event_id)


@receiver(signals.standings_stored)
def count_championships_of(event_id: int, **_: object) -> None:
    dispatch(tasks.count_championships_of, event_id)


@receiver(signals.championship_standings_owed)
def count_championship(championship_id: int, **_: object) -> None:
    dispatch(tasks.count_championship, championship_id)


@receiver(signals.before_draw)
def rate_before_seeding(event: Event, **_: object) -> None:
    """Seeds are fixed by the first draw, which therefore cannot wait for the task."""
    if event.seed_by_rating and event.current_round is None:
        update_ratings(event.organisation_id)


@receiver(signals.mail_owed)
def send_mail(mail_id: int, **_: object) -> None:
    dispatch(tasks.send_mail, mail_id)


@receiver(signals.letters_owed)
def send_letters(**_: object) -> None:
    dispatch(tasks.send_letters)


@receiver(signals.before_entry_deleted)
def cancel_sign_ups(entry: Entry, **_: object) -> None:
    cancel_sign_ups_of(entry)


@receiver(signals.before_entry_deleted)
def forget_jury_prizes(entry: Entry, **_: object) -> None:
    take_from_jury_prizes(entry)


@receiver(signals.withdrawal_changed)
def tell_sign_ups(entry: Entry, **_: object) -> None:
    tell_sign_ups_of(entry)


@receiver(signals.round_named)
def check_round(event: Event, number: int, **_: object) -> None:
    refuse_unplanned_round(event, number)


@receiver(signals.link_replaced)
def withdraw_open_reports(change: Change, entry: Entry, **_: object) -> None:
    withdraw_reports_of(change, entry)


@receiver(signals.erased)
def forget_shared_files(**_: object) -> None:
    """They may name the person."""
    transaction.on_commit(forget_files)
