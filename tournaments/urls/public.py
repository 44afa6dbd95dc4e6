"""The start page, and an event's public pages."""

from django.urls import path
from django.views.generic import TemplateView

from tournaments.views import language

blank = TemplateView.as_view(template_name="base.html")

urlpatterns = [
    path("", blank, name="start"),
    path("language/<slug:language>/", language.choose_language, name="language"),
    path("e/<slug:slug>/", blank, name="event"),
    path("e/<slug:slug>/standings/", blank, name="standings"),
    path("e/<slug:slug>/tables/", blank, name="public-tables"),
    path("e/<slug:slug>/tables/<int:number>/", blank, name="public-round"),
    path("e/<slug:slug>/teams/", blank, name="public-entries"),
    path("e/<slug:slug>/teams/<int:number>/", blank, name="public-entry"),
    path("e/<slug:slug>/rules/", blank, name="rule-sheet"),
]
