from celery import shared_task
from django.db.models import F

from tournaments.background.dispatch import dispatch
from tournaments.domain.standings.compute import update_standings
from tournaments.models import Event


@shared_task
def compute_standings(event_id: int) -> None:
    if event := Event.objects.filter(pk=event_id).first():
        update_standings(event)


@shared_task
def catch_up_standings() -> None:
    for event_id in Event.objects.filter(standings_revision__lt=F("revision")).values_list("pk", flat=True):
        dispatch("tournaments.tasks.compute_standings", event_id)
