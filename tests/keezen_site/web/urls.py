"""The site's routes, and a few whose answers a test knows."""

from django.db import connection
from django.http import Http404, HttpResponse
from django.urls import path
from rest_framework.response import Response

from keezen_site import urls
from tournaments.api.base import OrganiserView
from tournaments.web.throttling import Guess, throttle


def private(request, code="", secret=""):
    throttle(request, Guess.CODE if code else Guess.LINK, code or secret)
    if not (code or secret).startswith("RIGHT"):
        raise Http404
    return HttpResponse("private")


def broken(request):
    raise RuntimeError("broken on purpose")


class Echo(OrganiserView):
    def post(self, request):
        with connection.cursor() as cursor:
            cursor.execute("SELECT %s", [request.data["text"]])
            return Response(cursor.fetchone())


urlpatterns = [
    path("by-code/<str:code>/", private),
    path("by-secret/<str:secret>/", private),
    path("broken/", broken),
    path("api/v1/broken/", broken),
    path("api/v1/echo/", Echo.as_view()),
    path("api/v1/large/", Echo.as_view(), name="api-event-upload-probe"),
    *urls.urlpatterns,
]
handler400, handler404, handler500 = urls.handler400, urls.handler404, urls.handler500
