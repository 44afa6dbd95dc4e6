"""The referees' queue, cases and rulings."""

from django.urls import path

from referee.views import team_cases

TABLE = "rounds/<int:round_number>/tables/<int:number>"

urlpatterns = [
    path(f"team/<str:code>/{TABLE}/referee/", team_cases.panel, name="team-referee"),
    path(f"team/<str:code>/{TABLE}/call/", team_cases.call, name="team-call"),
    path(f"team/<str:code>/{TABLE}/dispute/", team_cases.dispute, name="team-dispute"),
]
