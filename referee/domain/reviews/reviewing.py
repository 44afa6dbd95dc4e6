"""Makes a game's review, which is owed from the moment its result counts until the stored one fits the log."""

import logging

import msgspec
from django.db.models import Exists, OuterRef, QuerySet

from games import engine
from referee.domain.reviews.game_of_the_day import game_of_the_day
from referee.models import Review, TableLog
from referee.models.reviews import Figures
from tournaments.domain.changes import changing
from tournaments.domain.news import Topic
from tournaments.domain.standings.visibility import Visibility
from tournaments.models import Event, Report

logger = logging.getLogger(__name__)


def owed_reviews() -> QuerySet[TableLog]:
    """The logs that wait for one. The newest go first, so that old events never keep today's players waiting."""
    counted = Report.objects.filter(table=OuterRef("table"), state=Report.State.COUNTED)
    return TableLog.objects.filter(Exists(counted), review_owed=True).order_by("-pk")


def ask_reviews(event: Event) -> None:
    """Has all of the event's games reviewed again."""
    event.logs.update(review_owed=True)


def make_review(log: TableLog) -> None:
    """Reviews the game outside the lock, and stores that unless its log or the rules changed meanwhile."""
    rules = log.rules
    review = _reviewed(log)
    with changing(log.event, "") as change:
        still_owed = TableLog.objects.filter(pk=log.pk, revision=log.revision, review_owed=True)
        if not still_owed.exists() or log.rules != rules:
            return
        public = Visibility(change.event)
        shown = game_of_the_day(public)
        still_owed.update(review_owed=False)
        Review.objects.filter(log=log).delete()
        if review:
            review.save()
        # Any other review leaves the hall's cached pages alone.
        if game_of_the_day(public) != shown:
            change.show(topic=Topic.PUBLIC)


def _reviewed(log: TableLog) -> Review | None:
    """None if the evaluator fails: tried again and again, this game would keep all older ones waiting."""
    from games import review  # loads numpy

    game = log.game()
    try:
        figures = msgspec.convert(review.review(game).as_json(), Figures)
    except Exception:
        logger.exception("The game of log %s could not be reviewed", log.pk)
        return None
    is_whole = figures.luck is not None and engine.replay(game).ended != "open"
    excitement = figures.excitement if is_whole else None
    return Review(log=log, stored_figures=msgspec.to_builtins(figures), excitement=excitement)
