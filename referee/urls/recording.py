"""Recording at the table, and the pocket referee."""

from django.urls import path

from referee.api.recording import recording as api
from referee.api.recording.pocket import PocketView
from referee.views.recording import pocket, recording

TABLE = "rounds/<int:round_number>/tables/<int:number>"
RECORDING = "api/v1/recording/<str:code>"

urlpatterns = [
    path(f"manage/<slug:slug>/{TABLE}/recorder/", recording.recorder_link, name="recorder-link"),
    path("record/", recording.enter_code, name="record-code"),
    path("record/<str:code>/", recording.record, name="record"),
    path("record/<str:code>/seating/", recording.seating, name="record-seating"),
    path("pocket-referee/", pocket.pocket_referee, name="pocket-referee"),
    path("manage/<slug:slug>/pocket-referee/", pocket.event_pocket_referee, name="event-pocket-referee"),
    path("manage/<slug:slug>/pocket-referee/attach/", pocket.attach, name="pocket-attach"),
    path(f"api/v1/events/<slug:slug>/{TABLE}/recorder/", api.LinkView.as_view(), name="api-recorder-link"),
    path(f"{RECORDING}/", api.ScreenView.as_view(), name="api-recording"),
    path(f"{RECORDING}/seating/", api.SeatingView.as_view(), name="api-recording-seating"),
    path(f"{RECORDING}/lines/", api.LinesView.as_view(), name="api-recording-lines"),
    path(f"{RECORDING}/undo/", api.UndoView.as_view(), name="api-recording-undo"),
    path(f"{RECORDING}/seven/", api.SevenView.as_view(), name="api-recording-seven"),
    path(f"{RECORDING}/call/", api.CallView.as_view(), name="api-recording-call"),
    path(f"{RECORDING}/report/", api.ReportView.as_view(), name="api-recording-report"),
    path("api/v1/pocket-referee/", PocketView.as_view(), name="api-pocket-referee"),
]
