"""Running an event: entries, rounds, the score desk and settings."""

from django.urls import URLPattern, URLResolver, include, path

from tournaments.views.entries import entries, importing
from tournaments.views.events import audit, lifecycle, settings
from tournaments.views.results import desk, tables
from tournaments.views.rounds import rounds
from tournaments.views.standings import standings

of_an_entry = [
    path("", entries.entry_page, name="entry"),
    path("withdraw/", entries.withdraw, name="withdraw-entry"),
    path("skip/", entries.skip, name="skip-round"),
    path("substitutes/<int:pk>/cancel/", entries.cancel_substitution, name="cancel-substitution"),
    path("delete/", entries.delete, name="delete-entry"),
]

of_a_round = [
    path("", rounds.round_page, name="round"),
    path("draw/", rounds.draw, name="draw"),
    path("by-hand/", rounds.pair_by_hand, name="pair-by-hand"),
    path("swap/", rounds.swap, name="swap"),
    path("publish/", rounds.publish, name="publish"),
    path("take-back/", rounds.take_back, name="take-back"),
    path("discard/", rounds.discard, name="discard-draft"),
]

of_a_table = [
    path("", tables.table_page, name="table"),
    path("remove-result/", tables.remove_result, name="remove-result"),
    path("reports/dismiss/", tables.dismiss_reports, name="dismiss-reports"),
    path("reports/<int:pk>/adopt/", tables.adopt_report, name="adopt-report"),
]

of_an_event: list[URLPattern | URLResolver] = [
    path("", lifecycle.control, name="control"),
    path("hall/", lifecycle.hall, name="hall"),
    path("finish/", lifecycle.finish, name="finish"),
    path("reopen/", lifecycle.reopen, name="reopen"),
    path("archive/", lifecycle.archive, name="archive"),
    path("delete/", lifecycle.delete, name="delete-event"),
    path("entries/", entries.entry_list, name="entries"),
    path("entries.<slug:kind>", entries.export, name="entries-export"),
    path("entries/add/", entries.add, name="add-entry"),
    path("entries/import/", importing.import_list, name="import"),
    path("entries/<int:number>/", include(of_an_entry)),
    path("rounds/", rounds.latest, name="rounds"),
    path("rounds/tie/", rounds.tie_at_cut, name="tie-at-cut"),
    path("rounds/corrected-winner/", lifecycle.knock_out_decision, name="knock-out-decision"),
    path("rounds/<int:number>/", include(of_a_round)),
    path("rounds/<int:round_number>/tables/<int:number>/", include(of_a_table)),
    path("desk/", desk.desk, name="desk"),
    path("standings/", standings.staff_standings, name="staff-standings"),
    path("standings.<slug:kind>", standings.staff_export, name="staff-standings-export"),
    path("audit/", audit.audit, name="audit"),
    path("settings/", settings.overview, name="settings"),
    path("settings/details/", settings.details, name="edit-details"),
    path("settings/stages/", settings.stages, name="edit-stages"),
    path("settings/scoring/", settings.scoring, name="edit-scoring"),
    path("settings/rules/", settings.rules, name="edit-rules"),
]

urlpatterns = [
    path("manage/<slug:slug>/", include(of_an_event)),
    path("d/<slug:code>/", desk.slip_code, name="slip-code"),
]
