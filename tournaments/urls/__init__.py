"""The addresses of the pages, by subject. Those of the API are in `tournaments.api.urls`."""

from django.urls import include, path

from tournaments.urls import (
    accounts,
    careers,
    championships,
    clubs,
    entries,
    events,
    face,
    hall,
    photos,
    players,
    ratings,
    registration,
    results,
    rounds,
    sharing,
    standings,
)

# The busiest come first, as addresses are tried in turn.
urlpatterns = [
    path("", include(subject))
    for subject in (
        *(hall, standings, results, rounds, events, entries, registration),
        *(face, photos, sharing, championships, clubs, players, accounts),
        *(ratings, careers),
    )
]
