"""The API for events, entries, rounds, results and standings."""

from django.urls import URLPattern, URLResolver, include, path

from tournaments.api import docs, entries, rounds
from tournaments.api.events import events
from tournaments.api.results import results
from tournaments.api.standings import standings

of_a_table = [
    path("result/", results.Result.as_view()),
    path("result/remove/", results.RemoveResult.as_view()),
    path("reports/", results.Reports.as_view()),
    path("reports/dismiss/", results.DismissReports.as_view()),
    path("corrected-winner/", rounds.CorrectedWinner.as_view()),
]

of_an_event: list[URLPattern | URLResolver] = [
    path("", events.EventDetail.as_view()),
    path("stages/", events.Stages.as_view()),
    path("rules/", events.Rules.as_view()),
    path("finish/", events.Finish.as_view()),
    path("reopen/", events.Reopen.as_view()),
    path("audit/", events.Audit.as_view()),
    path("import/", entries.Import.as_view()),
    path("entries/", entries.EntryList.as_view()),
    path("entries/<int:number>/", entries.EntryDetail.as_view()),
    path("entries/<int:number>/withdraw/", entries.Withdrawal.as_view()),
    path("entries/<int:number>/skips/<int:round_number>/", entries.Skip.as_view()),
    path("entries/<int:number>/substitutes/", entries.Substitutes.as_view()),
    path("entries/<int:number>/substitutes/<int:pk>/", entries.Substitute.as_view()),
    path("rounds/", rounds.RoundList.as_view()),
    path("rounds/<int:number>/", rounds.RoundDetail.as_view()),
    path("rounds/<int:number>/publish/", rounds.Publish.as_view()),
    path("rounds/<int:number>/take-back/", rounds.TakeBack.as_view()),
    path("rounds/<int:number>/swap/", rounds.Swap.as_view()),
    path("rounds/<int:round_number>/tables/<int:number>/", include(of_a_table)),
    path("tie-at-cut/", rounds.TieAtCut.as_view()),
    path("standings/", standings.Standings.as_view()),
    path("standings.<slug:kind>", standings.StandingsFile.as_view()),
]

urlpatterns = [
    path("api/v1/", docs.page, name="api-docs"),
    path("api/v1/schema/", docs.schema, name="api-schema"),
    path("api/v1/events/", events.EventList.as_view()),
    path("api/v1/events/<slug:slug>/", include(of_an_event)),
]
