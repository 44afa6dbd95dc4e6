from django.urls import path

from tournaments.views import players

urlpatterns = [
    path("players/", players.players, name="players"),
    path("players/erase/", players.erase_unlisted, name="erase-name"),
    path("players/duplicates/", players.duplicates, name="duplicate-players"),
    path("players/namesakes/", players.namesakes, name="merge-namesakes"),
    path("players/<int:pk>/", players.player, name="player"),
    path("players/<int:pk>/merge/", players.merge, name="merge-player"),
    path("players/<int:pk>/different/", players.different, name="different-players"),
    path("players/<int:pk>/erase/", players.erase, name="erase-player"),
    path("players/<int:pk>/delete/", players.delete, name="delete-player"),
]
