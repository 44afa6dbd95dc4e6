"""Short messages to the hall."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.domain.changes import changing
from tournaments.domain.errors import Conflict
from tournaments.domain.news import Topic
from tournaments.models import Announcement, Event

MOST_AT_ONCE = 20


def announce(event: Event, by: str, text: str) -> Announcement:
    """A text that is up already is not put up twice."""
    announcement = Announcement(event=event, text=" ".join(text.split()))
    announcement.clean_fields(exclude=["event"])
    with changing(event, by) as change:
        if same := event.announcements.filter(text=announcement.text).first():
            return same
        if event.announcements.count() >= MOST_AT_ONCE:
            raise Conflict(_("There are %(count)s announcements already. Remove one first.") % {"count": MOST_AT_ONCE})
        announcement.save()
        change.log(gettext_noop("Announcement made"), after=announcement.text, topic=Topic.ANNOUNCEMENTS)
    return announcement


def remove_announcement(announcement: Announcement, by: str) -> None:
    with changing(announcement.event, by) as change:
        if Announcement.objects.filter(pk=announcement.pk).delete()[0]:
            change.log(gettext_noop("Announcement removed"), before=announcement.text, topic=Topic.ANNOUNCEMENTS)
