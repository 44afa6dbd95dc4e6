from django.http import HttpRequest, HttpResponse
from django.urls import include, path

from keezen_site.help import views as help_pages


def healthz(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok", content_type="text/plain")


urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("help/", help_pages.guide, name="help"),
    path("help/<slug:part>/", help_pages.guide, name="help"),
    path("help/reference/<slug:page>/", help_pages.reference, name="reference"),
    path("api/v1/", include([path("", include("tournaments.api.urls")), path("", include("referee.api.urls"))])),
    path("", include("keezen_site.installation.urls")),
    path("", include("tournaments.urls")),
    path("", include("referee.urls")),
]

handler400 = "keezen_site.web.errors.bad_request"
handler404 = "keezen_site.web.errors.not_found"
handler500 = "keezen_site.web.errors.server_error"
