"""Answers the forms that `keezen/in-place.js` sends, so that their page need not be loaded again."""

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

from keezen_site.web.sent_forms import waiting_messages
from tournaments.web.responses import page_in_place


class InPlace(MiddlewareMixin):
    """Turns a redirect into a 204, which names the next page only if the sender has to load it."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        page = page_in_place(request)
        if page and response.status_code == 302:
            response.status_code = 204
            if response["Location"] == page and not waiting_messages(request):
                del response["Location"]
        return response
