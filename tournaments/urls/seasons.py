"""Championships, players over time, brackets and cross tables."""

from django.urls import path

from tournaments.views import stage_pictures

urlpatterns = [
    path("e/<slug:slug>/stages/<int:number>/bracket/", stage_pictures.bracket, name="bracket"),
    path("e/<slug:slug>/stages/<int:number>/cross-table/", stage_pictures.cross_table, name="cross-table"),
]
