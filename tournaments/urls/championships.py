from django.urls import path

from tournaments.views.championships import championships, finals

urlpatterns = [
    path("manage/<slug:slug>/qualifiers/", finals.from_event, name="send-qualifiers"),
    path("c/<slug:championship>/", championships.public_standings, name="championship-standings"),
    path("c/<slug:championship>/standings.<slug:kind>", championships.public_export, name="public-championship-export"),
    path("championships/", championships.championships, name="championships"),
    path("championships/new/", championships.new_championship, name="new-championship"),
    path("championships/<int:pk>/", championships.championship, name="championship"),
    path("championships/<int:pk>/settings/", championships.championship_settings, name="championship-settings"),
    path("championships/<int:pk>/delete/", championships.remove_championship, name="delete-championship"),
    path("championships/<int:pk>/standings.<slug:kind>", championships.export, name="championship-export"),
    path("championships/<int:pk>/qualifiers/", finals.from_championship, name="championship-qualifiers"),
]
