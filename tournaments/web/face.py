"""An event's sponsors and its images, for the pages and the API alike."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.crypto import salted_hmac

from tournaments.domain.face.read import sponsor_with
from tournaments.models import Event
from tournaments.models.json_types import StoredSponsor


def find_sponsor(event: Event, key: str) -> StoredSponsor:
    if sponsor := sponsor_with(event, key):
        return sponsor
    raise Http404


def image_path(event: Event, name: str) -> str:
    """Empty for no image."""
    return reverse("face-image", args=[event.slug, name]) if name else ""


def image_pass(event: Event) -> str:
    """Opens the images, and nothing else, of an event that is not public yet. Its teams' own pages carry it."""
    return salted_hmac(__name__, str(event.uuid), algorithm="sha256").hexdigest()[:20]


def image_response(event: Event, name: str) -> HttpResponse:
    content = get_object_or_404(event.face_images, name=name).content
    return HttpResponse(bytes(content), content_type="image/png" if name.endswith(".png") else "image/jpeg")
