"""Move logs: uploading, verification and replay."""

from django.urls import path

from referee.views.logs import event_logs, keyboard, logs, replays

TABLE = "rounds/<int:round_number>/tables/<int:number>/"
MANAGE = "manage/<slug:slug>/"

urlpatterns = [
    path(f"{MANAGE}logs/", event_logs.event_logs, name="event-logs"),
    path(f"{MANAGE}logs/verify/", event_logs.verify_all, name="verify-logs"),
    path(f"{MANAGE}logs/public/", event_logs.allow_replays, name="allow-replays"),
    path(f"{MANAGE}logs/set-aside/<int:pk>/", logs.set_aside_log, name="set-aside-log"),
    path(f"{MANAGE}{TABLE}feature/", event_logs.feature, name="feature-table"),
    path(f"{MANAGE}{TABLE}log/", logs.table_log, name="table-log"),
    path(f"{MANAGE}{TABLE}log/correct/", logs.correct_log, name="correct-log"),
    path(f"{MANAGE}{TABLE}log/type/", keyboard.type_log, name="type-log"),
    path(f"{MANAGE}{TABLE}log/repair/", logs.repair_log, name="repair-log"),
    path(f"{MANAGE}{TABLE}log/swap/", logs.swap_sides, name="swap-log"),
    path(f"{MANAGE}{TABLE}log/set-aside/", logs.set_aside, name="set-log-aside"),
    path(f"{MANAGE}{TABLE}log/report/", logs.report_outcome, name="report-log"),
    path(f"{MANAGE}{TABLE}log/download/", logs.download_log, name="download-log"),
    path(f"{MANAGE}{TABLE}replay/", replays.table_replay, name="table-replay"),
    path("e/<slug:slug>/games/", replays.public_games, name="public-games"),
    path("e/<slug:slug>/games/<int:round_number>/<int:number>/", replays.public_replay, name="public-replay"),
    path("e/<slug:slug>/games/<int:round_number>/<int:number>/live/", replays.game_stream, name="game-live"),
]
