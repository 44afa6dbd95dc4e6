from celery import shared_task

from tournaments.background.dispatch import dispatch
from tournaments.domain.championships.championships import COUNT_TASK
from tournaments.domain.championships.compute import owed_counts, update_season_standings
from tournaments.models import Championship


@shared_task
def count_championship(championship_id: int) -> None:
    if championship := Championship.objects.filter(pk=championship_id).first():
        update_season_standings(championship)


@shared_task
def count_championships_of(event_id: int) -> None:
    for championship_id in Championship.objects.filter(events=event_id).values_list("pk", flat=True):
        dispatch(COUNT_TASK, championship_id)


@shared_task
def catch_up_championships() -> None:
    for championship_id in owed_counts():
        dispatch(COUNT_TASK, championship_id)
