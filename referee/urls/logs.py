"""Move logs: uploading, verification and replay."""

from django.urls import path

from referee.api.logs import logs as api
from referee.views.logs import event_logs, logs, replays

TABLE = "rounds/<int:round_number>/tables/<int:number>/"
MANAGE = "manage/<slug:slug>/"
API = "api/v1/events/<slug:slug>/"

urlpatterns = [
    path(f"{MANAGE}logs/", event_logs.event_logs, name="event-logs"),
    path(f"{MANAGE}logs/verify/", event_logs.verify_all, name="verify-logs"),
    path(f"{MANAGE}logs/public/", event_logs.allow_replays, name="allow-replays"),
    path(f"{MANAGE}{TABLE}feature/", event_logs.feature, name="feature-table"),
    path(f"{MANAGE}{TABLE}log/", logs.table_log, name="table-log"),
    path(f"{MANAGE}{TABLE}log/correct/", logs.correct_log, name="correct-log"),
    path(f"{MANAGE}{TABLE}log/swap/", logs.swap_sides, name="swap-log"),
    path(f"{MANAGE}{TABLE}log/report/", logs.report_outcome, name="report-log"),
    path(f"{MANAGE}{TABLE}log/download/", logs.download_log, name="download-log"),
    path(f"{MANAGE}{TABLE}replay/", replays.table_replay, name="table-replay"),
    path("e/<slug:slug>/games/", replays.public_games, name="public-games"),
    path("e/<slug:slug>/games/<int:round_number>/<int:number>/", replays.public_replay, name="public-replay"),
    path(f"{API}logs/", api.EventLogsView.as_view(), name="api-logs"),
    path(f"{API}verification/", api.EventVerificationView.as_view(), name="api-event-verification"),
    path(f"{API}games/", api.GamesView.as_view(), name="api-games"),
    path(f"{API}{TABLE}log/", api.LogView.as_view(), name="api-log"),
    path(f"{API}{TABLE}log/revisions/", api.RevisionsView.as_view(), name="api-log-revisions"),
    path(f"{API}{TABLE}log/swap/", api.SwapView.as_view(), name="api-log-swap"),
    path(f"{API}{TABLE}log/report/", api.ReportView.as_view(), name="api-log-report"),
    path(f"{API}{TABLE}verification/", api.VerificationView.as_view(), name="api-verification"),
    path(f"{API}{TABLE}featured/", api.FeaturedView.as_view(), name="api-featured"),
    path(f"{API}{TABLE}live/", api.LiveView.as_view(), name="api-live"),
    path(f"{API}{TABLE}replay/", api.ReplayView.as_view(), name="api-replay"),
]
