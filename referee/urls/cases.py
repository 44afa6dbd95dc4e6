"""The referees' queue, cases and rulings."""

from django.urls import path

from referee.api.cases import cases as api
from referee.api.cases import team_cases as team_api
from referee.views.cases import cases, penalties, queue, team_cases

TABLE = "rounds/<int:round_number>/tables/<int:number>"
REFEREE = "manage/<slug:slug>/referee"
TEAM = "t/<slug:code>"
EVENT_API = "api/v1/events/<slug:slug>"
TEAM_API = "api/v1/teams/<slug:code>"

urlpatterns = [
    path(f"{REFEREE}/", queue.queue, name="referee-queue"),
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
    path(f"{EVENT_API}/queue/", api.QueueView.as_view(), name="api-queue"),
    path(f"{EVENT_API}/calls/<int:pk>/answer/", api.AnswerCallView.as_view(), name="api-answer-call"),
    path(f"{EVENT_API}/calls/<int:pk>/close/", api.CloseCallView.as_view(), name="api-close-call"),
    path(f"{EVENT_API}/cases/", api.CasesView.as_view(), name="api-cases"),
    path(f"{EVENT_API}/cases/<int:pk>/", api.CaseView.as_view(), name="api-case"),
    path(f"{EVENT_API}/cases/<int:pk>/rulings/", api.RulingsView.as_view(), name="api-rulings"),
    path(f"{EVENT_API}/cases/<int:pk>/positions/", api.PositionsView.as_view(), name="api-case-positions"),
    path(f"{EVENT_API}/{TABLE}/call/", api.CallView.as_view(), name="api-call"),
    path(f"{EVENT_API}/{TABLE}/cases/", api.NewCaseView.as_view(), name="api-new-case"),
    path(f"{EVENT_API}/{TABLE}/take-up/", api.TakeUpView.as_view(), name="api-take-up"),
    path(f"{EVENT_API}/{TABLE}/penalty/", api.PenaltyView.as_view(), name="api-penalty"),
    path(f"{TEAM_API}/cases/", team_api.TeamCasesView.as_view(), name="api-team-cases"),
    path(f"{TEAM_API}/{TABLE}/call/", team_api.TeamCallView.as_view(), name="api-team-call"),
    path(f"{TEAM_API}/{TABLE}/cases/", team_api.TeamDisputeView.as_view(), name="api-team-dispute"),
]
