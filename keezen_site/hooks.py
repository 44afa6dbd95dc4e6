"""Calls the functions and tasks that an installation names in its own settings. docs/architecture.md lists them."""

from typing import Any

from django.conf import settings
from django.dispatch import receiver
from django.utils.module_loading import import_string

from keezen_site.signals import before_upgrade
from tournaments import signals
from tournaments.background.dispatch import catches_up, dispatch
from tournaments.models import Event, Player, Table

# The first release had these in those settings, so a copy of its lists has them too. Keezen does their work anyway.
BUILT_IN = {
    "keezen_site.snapshots.before_draw",
    "keezen_site.snapshots.before_upgrade",
    "referee.domain.case_erasure.erase_from_cases",
    "referee.domain.log_erasure.erase_name",
    "referee.tasks.catch_up_verification",
    "referee.tasks.verify_table",
    "tournaments.domain.contact_details.erase_from_sign_ups",
    "tournaments.hall_tasks.catch_up_mail",
    "tournaments.hall_tasks.catch_up_waiting_lists",
    "tournaments.season_tasks.catch_up_championships",
    "tournaments.season_tasks.count_championships_of",
    "tournaments.tasks.catch_up_standings",
}


def hooks(names: list[str]) -> list[Any]:
    return [import_string(name) for name in names if name not in BUILT_IN]


@receiver(signals.before_erase)
def erase_hooks(player: Player, **_: object) -> None:
    for hook in hooks(settings.ERASE_HOOKS):
        hook(player)


@receiver(signals.before_draw)
def draw_hooks(**_: object) -> None:
    for hook in hooks(settings.BEFORE_DRAW):
        hook()


@receiver(before_upgrade)
def upgrade_hooks(**_: object) -> None:
    for hook in hooks(settings.BEFORE_UPGRADE):
        hook()


@receiver(signals.standings_stored)
def tasks_after_standings(event_id: int, **_: object) -> None:
    for task in hooks(settings.TASKS_AFTER_STANDINGS):
        dispatch(task, event_id)


@receiver(signals.result_changed)
def tasks_after_result(table: Table, **_: object) -> None:
    if table.verification:
        for task in hooks(settings.TASKS_AFTER_RESULT):
            dispatch(task, table.pk)


@receiver(signals.rules_changed)
def tasks_after_rules(event: Event, **_: object) -> None:
    with_logs = Table.objects.filter(round__event=event).exclude(verification="")
    for task in hooks(settings.TASKS_AFTER_RESULT):
        for table_id in with_logs.values_list("pk", flat=True):
            dispatch(task, table_id)


for _task in hooks(settings.TASKS_THAT_CATCH_UP):
    catches_up(_task)
