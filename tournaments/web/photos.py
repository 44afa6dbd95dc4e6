"""A photo's picture, for the pages and the API alike."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _

from tournaments.models import Photo, Table
from tournaments.pictures import read_picture


def find_photo(table: Table, pk: int) -> Photo:
    return get_object_or_404(table.photos.select_related("event"), pk=pk)


def picture_response(photo: Photo) -> HttpResponse:
    """No browser or proxy may keep it, so that erasing leaves none behind."""
    jpeg = read_picture(photo)
    if jpeg is None:
        raise Http404(_("The file of this photo is not on this computer."))
    response = HttpResponse(jpeg, content_type="image/jpeg")
    add_never_cache_headers(response)
    return response
