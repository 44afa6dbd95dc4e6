"""Running an event: entries, rounds, the score desk and settings."""

from django.urls import path

from tournaments.urls.public import blank

urlpatterns = [
    path("manage/<slug:slug>/", blank, name="control"),
    path("manage/<slug:slug>/entries/", blank, name="entries"),
    path("manage/<slug:slug>/entries/<int:number>/", blank, name="entry"),
    path("manage/<slug:slug>/rounds/", blank, name="rounds"),
    path("manage/<slug:slug>/rounds/<int:number>/", blank, name="round"),
    path("manage/<slug:slug>/rounds/<int:round_number>/tables/<int:number>/", blank, name="table"),
    path("manage/<slug:slug>/desk/", blank, name="desk"),
    path("manage/<slug:slug>/standings/", blank, name="staff-standings"),
    path("manage/<slug:slug>/hall/", blank, name="hall"),
    path("manage/<slug:slug>/settings/", blank, name="settings"),
    path("d/<slug:code>/", blank, name="slip-code"),
]
