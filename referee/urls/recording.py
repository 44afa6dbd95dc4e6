"""Recording at the table, and the pocket referee."""

from django.urls import path

from referee.views.recording import pocket, printed_links, recording, self_recording
from tournaments.views.hall.printouts import printout_paths

TABLE = "rounds/<int:round_number>/tables/<int:number>"

urlpatterns = [
    path(f"manage/<slug:slug>/{TABLE}/recorder/", recording.recorder_link, name="recorder-link"),
    path("record/", recording.enter_code, name="record-code"),
    *printout_paths("manage/<slug:slug>/paper/recorders/<int:number>", printed_links.recorder_links, "print-recorders"),
    path("t/<slug:code>/rounds/<int:number>/record/", self_recording.from_team_page, name="team-record"),
    path("record/practice/", self_recording.practise, name="record-practice"),
    path("record/slip/<str:code>/", self_recording.from_slip, name="record-slip"),
    path("record/<str:code>/clock/", recording.clock, name="record-clock"),
    path("record/<str:code>/", recording.record, name="record"),
    path("record/<str:code>/live/", recording.live, name="record-live"),
    path("record/<str:code>/seating/", recording.seating, name="record-seating"),
    path("pocket-referee/", pocket.pocket_referee, name="pocket-referee"),
    path("manage/<slug:slug>/pocket-referee/", pocket.event_pocket_referee, name="event-pocket-referee"),
    path("manage/<slug:slug>/pocket-referee/attach/", pocket.attach, name="pocket-attach"),
]
