"""Championships, players over time, brackets and cross tables."""

from django.urls import include, path

from tournaments.api import championships as championships_api
from tournaments.api import players as players_api
from tournaments.api.standings import stage_pictures as pictures_api
from tournaments.views import players
from tournaments.views.championships import championships, finals
from tournaments.views.standings import stage_pictures

XLSX, CSV = {"kind": "xlsx"}, {"kind": "csv"}

pages = [
    path("e/<slug:slug>/stages/<int:number>/bracket/", stage_pictures.bracket, name="bracket"),
    path("e/<slug:slug>/stages/<int:number>/cross-table/", stage_pictures.cross_table, name="cross-table"),
    path("manage/<slug:slug>/qualifiers/", finals.from_event, name="send-qualifiers"),
    path("c/<slug:championship>/", championships.public_standings, name="championship-standings"),
    path("c/<slug:championship>/standings.xlsx", championships.public_export, XLSX, "public-championship-xlsx"),
    path("c/<slug:championship>/standings.csv", championships.public_export, CSV, "public-championship-csv"),
    path("championships/", championships.championships, name="championships"),
    path("championships/new/", championships.new_championship, name="new-championship"),
    path("championships/<int:pk>/", championships.championship, name="championship"),
    path("championships/<int:pk>/settings/", championships.championship_settings, name="championship-settings"),
    path("championships/<int:pk>/delete/", championships.remove_championship, name="delete-championship"),
    path("championships/<int:pk>/standings.xlsx", championships.export, XLSX, "championship-xlsx"),
    path("championships/<int:pk>/standings.csv", championships.export, CSV, "championship-csv"),
    path("championships/<int:pk>/qualifiers/", finals.from_championship, name="championship-qualifiers"),
    path("players/", players.players, name="players"),
    path("players/duplicates/", players.duplicates, name="duplicate-players"),
    path("players/namesakes/", players.namesakes, name="merge-namesakes"),
    path("players/<int:pk>/", players.player, name="player"),
    path("players/<int:pk>/merge/", players.merge, name="merge-player"),
    path("players/<int:pk>/different/", players.different, name="different-players"),
    path("players/<int:pk>/erase/", players.erase, name="erase-player"),
    path("players/<int:pk>/delete/", players.delete, name="delete-player"),
]

api = [
    path("events/<slug:slug>/stages/<int:number>/bracket/", pictures_api.BracketView.as_view()),
    path("events/<slug:slug>/stages/<int:number>/cross-tables/", pictures_api.CrossTablesView.as_view()),
    path("events/<slug:slug>/entries/<int:number>/places/", pictures_api.PlacesView.as_view()),
    path("events/<slug:slug>/qualifiers/", championships_api.QualifiersView.as_view()),
    path("championships/", championships_api.ChampionshipsView.as_view()),
    path("championships/<slug:championship>/", championships_api.ChampionshipView.as_view()),
    path("championships/<slug:championship>/standings/", championships_api.SeasonStandingsView.as_view()),
    path("championships/<slug:championship>/qualifiers/", championships_api.QualifiersView.as_view()),
    path("players/", players_api.PlayersView.as_view()),
    path("players/duplicates/", players_api.DuplicatesView.as_view()),
    path("players/merge-namesakes/", players_api.NamesakesView.as_view()),
    path("players/<int:pk>/", players_api.PlayerView.as_view()),
    path("players/<int:pk>/merge/", players_api.MergeView.as_view()),
    path("players/<int:pk>/different/", players_api.DifferentView.as_view()),
    path("players/<int:pk>/erase/", players_api.EraseView.as_view()),
]

urlpatterns = [*pages, path("api/v1/", include(api))]
