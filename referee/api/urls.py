"""The referee's routes of the API, below `/api/v1/`."""

from django.urls import URLPattern, URLResolver, include, path

from referee.api import conduct, reviews
from referee.api.cases import cases, team_cases
from referee.api.logs import logs, paper
from referee.api.recording import pocket, printed_links, recording

TABLE = "rounds/<int:round_number>/tables/<int:number>/"

of_a_table = [
    path("log/", logs.LogView.as_view(), name="api-log"),
    path("log/revisions/", logs.RevisionsView.as_view(), name="api-log-revisions"),
    path("log/keys/", paper.KeysView.as_view(), name="api-log-keys"),
    path("log/repair/", paper.RepairView.as_view(), name="api-log-repair"),
    path("log/swap/", logs.SwapView.as_view(), name="api-log-swap"),
    path("log/set-aside/", logs.SetAsideView.as_view(), name="api-log-set-aside"),
    path("log/report/", logs.ReportView.as_view(), name="api-log-report"),
    path("verification/", logs.VerificationView.as_view(), name="api-verification"),
    path("featured/", logs.FeaturedView.as_view(), name="api-featured"),
    path("live/", logs.LiveView.as_view(), name="api-live"),
    path("replay/", logs.ReplayView.as_view(), name="api-replay"),
    path("review/", reviews.ReviewView.as_view(), name="api-review"),
    path("recorder/", recording.LinkView.as_view(), name="api-recorder-link"),
    path("call/", cases.CallView.as_view(), name="api-call"),
    path("cases/", cases.NewCaseView.as_view(), name="api-new-case"),
    path("take-up/", cases.TakeUpView.as_view(), name="api-take-up"),
    path("penalty/", cases.PenaltyView.as_view(), name="api-penalty"),
    path("conduct/", conduct.NewNoteView.as_view(), name="api-new-note"),
    path("spot-check/", conduct.CheckedView.as_view(), name="api-spot-check-done"),
]

of_an_event: list[URLPattern | URLResolver] = [
    path(TABLE, include(of_a_table)),
    path("rounds/<int:number>/recorders/", recording.RoundLinksView.as_view(), name="api-recorder-links"),
    path("paper/recorders/<int:number>.pdf", printed_links.PrintedLinksView.as_view()),
    path("logs/", logs.EventLogsView.as_view(), name="api-logs"),
    path("logs/set-aside/", logs.SetAsideLogsView.as_view(), name="api-set-aside-logs"),
    path("verification/", logs.EventVerificationView.as_view(), name="api-event-verification"),
    path("games/", logs.GamesView.as_view(), name="api-games"),
    path("game-of-the-day/", reviews.GameOfTheDayView.as_view(), name="api-game-of-the-day"),
    path("queue/", cases.QueueView.as_view(), name="api-queue"),
    path("calls/<int:pk>/answer/", cases.AnswerCallView.as_view(), name="api-answer-call"),
    path("calls/<int:pk>/close/", cases.CloseCallView.as_view(), name="api-close-call"),
    path("cases/", cases.CasesView.as_view(), name="api-cases"),
    path("cases/<int:pk>/", cases.CaseView.as_view(), name="api-case"),
    path("cases/<int:pk>/rulings/", cases.RulingsView.as_view(), name="api-rulings"),
    path("cases/<int:pk>/positions/", cases.PositionsView.as_view(), name="api-case-positions"),
    path("conduct/", conduct.NotesView.as_view(), name="api-notes"),
    path("conduct/<int:pk>/", conduct.NoteView.as_view(), name="api-note"),
    path("conduct/<int:pk>/sanction/", conduct.SanctionView.as_view(), name="api-sanction"),
    path("rounds/<int:number>/spot-checks/", conduct.SpotChecksView.as_view(), name="api-spot-checks"),
]

of_a_recorder = [
    path("", recording.ScreenView.as_view(), name="api-recording"),
    path("seating/", recording.SeatingView.as_view(), name="api-recording-seating"),
    path("lines/", recording.LinesView.as_view(), name="api-recording-lines"),
    path("undo/", recording.UndoView.as_view(), name="api-recording-undo"),
    path("seven/", recording.SevenView.as_view(), name="api-recording-seven"),
    path("call/", recording.CallView.as_view(), name="api-recording-call"),
    path("report/", recording.ReportView.as_view(), name="api-recording-report"),
    path("penalty/", recording.PenaltyView.as_view(), name="api-recording-penalty"),
]

of_a_team = [
    path("rounds/<int:number>/recording/", recording.TeamLinkView.as_view(), name="api-team-recording"),
    path("cases/", team_cases.TeamCasesView.as_view(), name="api-team-cases"),
    path(f"{TABLE}call/", team_cases.TeamCallView.as_view(), name="api-team-call"),
    path(f"{TABLE}cases/", team_cases.TeamDisputeView.as_view(), name="api-team-dispute"),
    path("games/", reviews.TeamGamesView.as_view(), name="api-team-games"),
    path(f"{TABLE}review/", reviews.TeamReviewView.as_view(), name="api-team-review"),
    path(f"{TABLE}replay/", reviews.TeamReplayView.as_view(), name="api-team-replay"),
]

urlpatterns = [
    path("recording/<str:code>/", include(of_a_recorder)),
    path("events/<slug:slug>/", include(of_an_event)),
    path("teams/<slug:code>/", include(of_a_team)),
    path(f"own-page/<slug:secret>/events/<slug:slug>/{TABLE}replay/", reviews.PlayersReplayView.as_view()),
    path("slips/<slug:code>/recording/", recording.SlipLinkView.as_view(), name="api-slip-recording"),
    path("pocket-referee/", pocket.PocketView.as_view(), name="api-pocket-referee"),
]
