from django.http import HttpRequest, HttpResponse
from django.urls import include, path


def healthz(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok", content_type="text/plain")


urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("api/v1/", include([path("", include("tournaments.api.urls")), path("", include("referee.api.urls"))])),
    path("", include("tournaments.urls")),
    path("", include("referee.urls")),
]

handler400 = "keezen_site.web.errors.bad_request"
handler404 = "keezen_site.web.errors.not_found"
handler500 = "keezen_site.web.errors.server_error"
