from django.urls import path

from tournaments.views import ratings

urlpatterns = [
    path("players/ratings/", ratings.ratings, name="ratings"),
    path("manage/<slug:slug>/settings/seeding/", ratings.seeding, name="seeding"),
]
