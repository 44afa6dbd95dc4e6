"""The streams that tell an event's public pages, screens and staff pages to refresh."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from tournaments.domain.news import Topic
from tournaments.models import Event
from tournaments.permissions import ALL_STAFF
from tournaments.web.caching import public_event
from tournaments.web.decorators import StaffRequest, staff_view
from tournaments.web.live import Listener, stream
from tournaments.web.other_sites import let_any_site_read


@require_safe
def for_the_public(request: HttpRequest, slug: str, *, with_clock: bool = False) -> HttpResponse:
    event, is_public = public_event(request, slug)
    topics = [Topic.CLOCK, Topic.PUBLIC] if with_clock else [Topic.PUBLIC]
    response = stream(request, Listener(event, *(topic.of(event.pk) for topic in topics)))
    if is_public:
        let_any_site_read(response)
    return response


@staff_view(*ALL_STAFF)
@require_safe
def for_staff(request: StaffRequest, event: Event) -> HttpResponse:
    return stream(request, Listener(event, Topic.STAFF.of(event.pk), minutes=2))
