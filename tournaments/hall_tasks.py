"""Mail and waiting lists. What is owed shows in the database, so retries outlive a restart."""

from celery import shared_task
from django.conf import settings

from tournaments.background.dispatch import dispatch
from tournaments.domain.registration import mail, waiting_list

MAILS_AT_A_TIME = 200


@shared_task
def send_mail(mail_id: int) -> None:
    mail.send(mail_id)


@shared_task
def catch_up_mail() -> None:
    if settings.MAIL_IS_SET_UP:
        for mail_id in mail.due_mails().values_list("pk", flat=True)[:MAILS_AT_A_TIME]:
            dispatch(mail.SEND_TASK, mail_id)


@shared_task
def catch_up_waiting_lists() -> None:
    """Gives away the places that a withdrawal, a deletion or a higher capacity has freed."""
    for event in waiting_list.events_with_room():
        waiting_list.move_up(event)
