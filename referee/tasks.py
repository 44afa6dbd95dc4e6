from celery import shared_task

from referee.domain.logs.verification import verify
from referee.domain.reviews.reviewing import make_review, owed_reviews
from referee.models import TableLog
from tournaments.background.dispatch import catches_up, dispatch, gives_way
from tournaments.models import Table, Verification

# More than this many wait for the next catch-up, so that a broker's queue stays short while its workers are away.
CAUGHT_UP_AT_ONCE = 200
# Only catching up starts reviews, so this also limits how much of the workers' time they take.
REVIEWED_AT_ONCE = 4


@shared_task
def verify_table(table_id: int) -> None:
    logs = TableLog.objects.select_related("event", "table").prefetch_related("table__reports")
    if log := logs.filter(table=table_id, table__verification=Verification.PENDING).first():
        verify(log)


@catches_up
@shared_task
def catch_up_verification() -> None:
    owed = Table.objects.filter(verification=Verification.PENDING, log__isnull=False)
    for table_id in owed.values_list("pk", flat=True)[:CAUGHT_UP_AT_ONCE]:
        dispatch(verify_table, table_id)


@gives_way
@shared_task
def review_game(log_id: int) -> None:
    if log := owed_reviews().select_related("event", "table").filter(pk=log_id).first():
        make_review(log)


@catches_up
@shared_task
def catch_up_reviews() -> None:
    for log_id in owed_reviews().values_list("pk", flat=True)[:REVIEWED_AT_ONCE]:
        dispatch(review_game, log_id)
