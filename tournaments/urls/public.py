"""The start page, and an event's public pages."""

from django.urls import include, path

from tournaments.views.accounts import language
from tournaments.views.events import public, start
from tournaments.views.standings import standings

of_an_event = [
    path("", public.overview, name="event"),
    path("standings/", standings.public_standings, name="standings"),
    path("standings.<slug:kind>", standings.public_export, name="standings-export"),
    path("tables/", public.tables, name="public-tables"),
    path("tables/<int:number>/", public.tables, name="public-round"),
    path("teams/", public.entries, name="public-entries"),
    path("teams/<int:number>/", public.entry_page, name="public-entry"),
    path("rules/", public.rules, name="rule-sheet"),
]

urlpatterns = [
    path("", start.start, name="start"),
    path("e/<slug:slug>/", include(of_an_event)),
    path("new/", start.new_event, name="new-event"),
    path("language/<slug:language>/", language.choose_language, name="language"),
]
