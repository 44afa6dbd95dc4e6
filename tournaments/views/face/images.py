"""Serves the image of a logo or a sponsor, and the picture of a link preview."""

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_safe

from tournaments.models import Event
from tournaments.web import link_preview
from tournaments.web.caching import public_event
from tournaments.web.face import image_pass, image_response
from tournaments.web.other_sites import let_any_site_read

A_YEAR = 365 * 24 * 3600


@require_safe
def image(request: HttpRequest, slug: str, image: str) -> HttpResponse:
    """A browser need never ask twice, because another image has another name."""
    shown = request.GET.get("pass")
    event = Event.objects.filter(slug=slug).first() if shown else None
    for_anybody = False
    if not (event and shown and constant_time_compare(shown, image_pass(event))):
        event, for_anybody = public_event(request, slug)
    response = image_response(event, image)
    if for_anybody:
        let_any_site_read(response)
    patch_cache_control(response, private=True, max_age=A_YEAR, immutable=True)
    return response


@require_safe
def preview_picture(request: HttpRequest, slug: str) -> HttpResponse:
    event, _is_public = public_event(request, slug)
    response = HttpResponse(link_preview.picture(event), content_type="image/png")
    patch_cache_control(response, private=True, no_cache=True)
    return response
