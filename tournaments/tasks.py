"""Work that follows a request. A task takes ids, and may run twice or be lost: catching up finds what is owed."""

from celery import shared_task
from django.db.models import F

from tournaments.background.dispatch import catches_up, dispatch, gives_way
from tournaments.domain.championships.compute import owed_counts, update_season_standings
from tournaments.domain.ratings.compute import owed_ratings, update_ratings
from tournaments.domain.registration import mail, waiting_list
from tournaments.domain.registration.mail_server import mail_is_set_up
from tournaments.domain.standings.compute import update_standings
from tournaments.models import Championship, Event

MAILS_AT_A_TIME = 200


@shared_task
def compute_standings(event_id: int) -> None:
    if event := Event.objects.filter(pk=event_id).first():
        update_standings(event)


@catches_up
@shared_task
def catch_up_standings() -> None:
    for event_id in Event.objects.filter(standings_revision__lt=F("revision")).values_list("pk", flat=True):
        dispatch(compute_standings, event_id)


# Other programs know this task and `catch_up_championships` by these names.
@shared_task(name="tournaments.season_tasks.count_championship")
def count_championship(championship_id: int) -> None:
    if championship := Championship.objects.filter(pk=championship_id).first():
        update_season_standings(championship)


@shared_task
def count_championships_of(event_id: int) -> None:
    for championship_id in Championship.objects.filter(events=event_id).values_list("pk", flat=True):
        dispatch(count_championship, championship_id)


@catches_up
@shared_task(name="tournaments.season_tasks.catch_up_championships")
def catch_up_championships() -> None:
    for championship_id in owed_counts():
        dispatch(count_championship, championship_id)


@gives_way
@shared_task
def rebuild_ratings(organisation_id: int) -> None:
    update_ratings(organisation_id)


@catches_up
@shared_task
def catch_up_ratings() -> None:
    for organisation_id in owed_ratings():
        dispatch(rebuild_ratings, organisation_id)


@shared_task
def send_mail(mail_id: int) -> None:
    mail.send(mail_id)


@shared_task
def send_letters() -> None:
    """One turn. Catching up asks for the next, so a mailing of any size leaves the queue short."""
    mail.send_some_letters()


@catches_up
@shared_task
def catch_up_mail() -> None:
    if mail_is_set_up():
        for mail_id in mail.due_mails().filter(mailing=None).values_list("pk", flat=True)[:MAILS_AT_A_TIME]:
            dispatch(send_mail, mail_id)
        if mail.due_letters().exists():
            dispatch(send_letters)


@catches_up
@shared_task
def catch_up_waiting_lists() -> None:
    """Gives away the places that a withdrawal, a deletion or a higher capacity has freed."""
    for event in waiting_list.events_with_room():
        waiting_list.move_up(event)
