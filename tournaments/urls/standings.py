from django.urls import path

from tournaments.views.standings import stage_pictures, standings

urlpatterns = [
    path("e/<slug:slug>/standings/", standings.public_standings, name="standings"),
    path("e/<slug:slug>/standings.<slug:kind>", standings.public_export, name="standings-export"),
    path("e/<slug:slug>/stages/<int:number>/bracket/", stage_pictures.bracket, name="bracket"),
    path("e/<slug:slug>/stages/<int:number>/cross-table/", stage_pictures.cross_table, name="cross-table"),
    path("manage/<slug:slug>/standings/", standings.staff_standings, name="staff-standings"),
    path("manage/<slug:slug>/standings.<slug:kind>", standings.staff_export, name="staff-standings-export"),
]
