"""The referees' queue, cases and rulings."""

from django.urls import path

from referee.views.cases import cases, penalties, queue, team_cases

TABLE = "rounds/<int:round_number>/tables/<int:number>"
REFEREE = "manage/<slug:slug>/referee"
TEAM = "t/<slug:code>"

urlpatterns = [
    path(f"{REFEREE}/", queue.queue, name="referee-queue"),
    path(f"{REFEREE}/calls/", queue.calling, name="calling"),
    path(f"{REFEREE}/calls/<int:pk>/answer/", queue.answer_call, name="answer-call"),
    path(f"{REFEREE}/calls/<int:pk>/close/", queue.close_call, name="close-call"),
    path(f"{REFEREE}/{TABLE}/take-up/", queue.take_up, name="take-up"),
    path(f"{REFEREE}/{TABLE}/dispute/", cases.new_case, name="new-case"),
    path(f"{REFEREE}/{TABLE}/penalty/", penalties.penalty, name="penalty"),
    path(f"{REFEREE}/cases/<int:pk>/", cases.case_page, name="case"),
    path(f"{REFEREE}/cases/<int:pk>/report/", cases.report, name="case-report"),
    path(f"{TEAM}/{TABLE}/referee/", team_cases.panel, name="team-referee"),
    path(f"{TEAM}/{TABLE}/call/", team_cases.call, name="team-call"),
    path(f"{TEAM}/{TABLE}/dispute/", team_cases.dispute, name="team-dispute"),
]
