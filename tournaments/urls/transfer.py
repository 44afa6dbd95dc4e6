"""Taking one event to another installation."""

from django.urls import path

from tournaments.api.events import transfer as api
from tournaments.views.events import transfer

urlpatterns = [
    path("manage/<slug:slug>/download/", transfer.download, name="event-download"),
    path("upload/", transfer.upload, name="event-upload"),
    path("api/v1/events/<slug:slug>/file/", api.Download.as_view()),
    path("api/v1/event-files/", api.Upload.as_view(), name="api-event-upload"),
]
