"""Takes snapshots and erases from them, passes on news, and lets the throttle see each secret that is checked."""

from django.db import transaction
from django.dispatch import receiver
from django.http import HttpRequest

from keezen_site.backup import erasing, snapshots
from keezen_site.server import bulletins
from keezen_site.signals import before_upgrade
from keezen_site.web import sent_forms
from keezen_site.web.throttle.middleware import begin_attempt
from tournaments import signals
from tournaments.models import Event
from tournaments.web.throttling import Guess


@receiver(signals.before_draw)
def snapshot_before_draw(event: Event, **_: object) -> None:
    snapshots.before_draw(event)


@receiver(before_upgrade)
def snapshot_before_upgrade(**_: object) -> None:
    snapshots.before_upgrade()


@receiver(signals.erased)
def erase_from_copies(erasure: erasing.Erasure, **_: object) -> None:
    erasing.order(erasure)


@receiver(signals.erased)
def forget_answers_to_forms(**_: object) -> None:
    """Their messages may name the person."""
    transaction.on_commit(sent_forms.answers().clear)


@receiver(signals.before_secret_check)
def throttle(request: HttpRequest, guess: Guess, tried: str, **_: object) -> None:
    begin_attempt(request, guess, tried)


@receiver(signals.news)
def write_bulletin(news: dict[str, int], **_: object) -> None:
    bulletins.write(news)
