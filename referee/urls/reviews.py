"""Reviews of games, and a team's own games."""

from django.urls import path

from referee.views import reviews

GAME = "games/<int:round_number>/<int:number>/"

urlpatterns = [
    path(f"t/<slug:code>/{GAME}replay/", reviews.team_replay, name="team-replay"),
    path(f"t/<slug:code>/{GAME}review/", reviews.team_review, name="team-review"),
    path(f"me/<slug:secret>/<slug:slug>/{GAME}", reviews.players_replay, name="own-page-replay"),
    path(f"e/<slug:slug>/{GAME}review/", reviews.public_review, name="public-review"),
    path(
        "manage/<slug:slug>/rounds/<int:round_number>/tables/<int:number>/review/",
        reviews.staff_review,
        name="table-review",
    ),
]
