from django.urls import include, path

from tournaments.views.events import audit, lifecycle, public, settings, start, streams, transfer

for_staff = [
    path("", lifecycle.control, name="control"),
    path("live/", streams.for_staff, name="staff-live"),
    path("finish/", lifecycle.finish, name="finish"),
    path("reopen/", lifecycle.reopen, name="reopen"),
    path("archive/", lifecycle.archive, name="archive"),
    path("delete/", lifecycle.delete, name="delete-event"),
    path("download/", transfer.download, name="event-download"),
    path("versions/", transfer.versions, name="event-versions"),
    path("versions/<slug:version>/", transfer.bring_back, name="bring-back"),
    path("audit/", audit.audit, name="audit"),
    path("settings/", settings.overview, name="settings"),
    path("settings/details/", settings.details, name="edit-details"),
    path("settings/stages/", settings.stages, name="edit-stages"),
    path("settings/scoring/", settings.scoring, name="edit-scoring"),
    path("settings/rules/", settings.rules, name="edit-rules"),
    path("settings/house-rules/", settings.house_rules, name="edit-house-rules"),
]

urlpatterns = [
    path("", start.start, name="start"),
    path("new/", start.new_event, name="new-event"),
    path("upload/", transfer.upload, name="event-upload"),
    path("e/<slug:slug>/", public.overview, name="event"),
    path("e/<slug:slug>/live/", streams.for_the_public, name="event-live"),
    path("e/<slug:slug>/screen/live/", streams.for_the_public, {"with_clock": True}, name="screen-live"),
    path("e/<slug:slug>/rules/", public.rules, name="rule-sheet"),
    path("manage/<slug:slug>/", include(for_staff)),
]
