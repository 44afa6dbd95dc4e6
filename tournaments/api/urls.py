"""The routes of the API below `/api/v1/`, apart from those in `referee.api.urls`."""

from django.urls import URLPattern, URLResolver, include, path

from tournaments.api import (
    accounts,
    championships,
    docs,
    entries,
    importing,
    photos,
    players,
    registration,
    results,
    rounds,
    stages,
)
from tournaments.api.events import events, snapshots, transfer
from tournaments.api.hall import announcements, check_in, clock, paper, prize_giving, team_page
from tournaments.api.standings import stage_pictures, standings
from tournaments.domain.hall.clock import pause_clock, reset_clock, start_clock
from tournaments.domain.hall.prize_giving import hide_prize, hold_standings, release_standings, reveal_prize

of_an_entry = [
    path("", entries.EntryDetail.as_view()),
    path("withdraw/", entries.Withdrawal.as_view()),
    path("skips/<int:round_number>/", entries.Skip.as_view()),
    path("substitutes/", entries.Substitutes.as_view()),
    path("substitutes/<int:pk>/", entries.Substitute.as_view()),
    path("annul/", stages.Annulment.as_view()),
    path("places/", stage_pictures.PlacesView.as_view()),
    path("check-in/", check_in.ArrivalView.as_view()),
    path("card/", check_in.CardView.as_view()),
    path("card/replace/", check_in.ReplaceCardView.as_view()),
    path("card/mail/", check_in.MailCardView.as_view()),
]

of_a_round = [
    path("", rounds.RoundDetail.as_view()),
    path("publish/", rounds.Publish.as_view()),
    path("take-back/", rounds.TakeBack.as_view()),
    path("swap/", rounds.Swap.as_view()),
    path("evidence/", photos.RoundEvidence.as_view()),
    path("clock/", clock.ClockView.as_view()),
    path("clock/start/", clock.ClockActionView.as_view(), {"act": start_clock}),
    path("clock/pause/", clock.ClockActionView.as_view(), {"act": pause_clock}),
    path("clock/reset/", clock.ClockActionView.as_view(), {"act": reset_clock}),
    path("clock/extend/", clock.ExtendRoundView.as_view()),
]

of_a_table = [
    path("result/", results.Result.as_view()),
    path("result/remove/", results.RemoveResult.as_view()),
    path("reports/", results.Reports.as_view()),
    path("reports/dismiss/", results.DismissReports.as_view()),
    path("corrected-winner/", rounds.CorrectedWinner.as_view()),
    path("extend/", clock.ExtendTableView.as_view()),
    path("photos/", photos.TablePhotos.as_view()),
    path("photos/<int:pk>/", photos.TablePhoto.as_view()),
]

printouts = [
    path("slips.pdf", paper.BlankSlipsView.as_view()),
    path("slips/<int:number>.pdf", paper.SlipsView.as_view()),
    path("tables/<int:number>.pdf", paper.TableListView.as_view()),
    path("cards.pdf", paper.CardsView.as_view()),
    path("table-numbers.pdf", paper.TableNumbersView.as_view()),
    path("standings.pdf", paper.StandingsView.as_view()),
    path("certificates.pdf", paper.CertificatesView.as_view()),
    path("move-log.pdf", paper.LogSheetView.as_view()),
]

of_an_event: list[URLPattern | URLResolver] = [
    path("", events.EventDetail.as_view()),
    path("stages/", events.Stages.as_view()),
    path("rules/", events.Rules.as_view()),
    path("finish/", events.Finish.as_view()),
    path("reopen/", events.Reopen.as_view()),
    path("audit/", events.Audit.as_view()),
    path("file/", transfer.Download.as_view()),
    path("import/", importing.Import.as_view()),
    path("import/preview/", importing.Preview.as_view()),
    path("versions/", transfer.Versions.as_view()),
    path("versions/<slug:version>/", transfer.ReplacedVersion.as_view()),
    path("entries/", entries.EntryList.as_view()),
    path("entries/<int:number>/", include(of_an_entry)),
    path("rounds/", rounds.RoundList.as_view()),
    path("rounds/<int:number>/", include(of_a_round)),
    path("rounds/<int:round_number>/tables/<int:number>/", include(of_a_table)),
    path("tie-at-cut/", rounds.TieAtCut.as_view()),
    path("standings/", standings.Standings.as_view()),
    path("standings.<slug:kind>", standings.StandingsFile.as_view()),
    path("stages/<int:number>/bracket/", stage_pictures.BracketView.as_view()),
    path("stages/<int:number>/cross-tables/", stage_pictures.CrossTablesView.as_view()),
    path("stages/<int:number>/groups/", stages.Groups.as_view()),
    path("stages/<int:number>/qualification/", stages.Qualification.as_view()),
    path("qualifiers/", championships.QualifiersView.as_view()),
    path("registration/", registration.RegistrationView.as_view()),
    path("register/", registration.RegisterView.as_view()),
    path("sign-ups/", registration.SignUpsView.as_view()),
    path("sign-ups/<int:pk>/admit/", registration.AdmitView.as_view()),
    path("sign-ups/<int:pk>/cancel/", registration.CancelView.as_view()),
    path("sign-ups/<int:pk>/pair/", registration.PairView.as_view()),
    path("mail-cards/", registration.MailCardsView.as_view()),
    path("mails/", registration.MailsView.as_view()),
    path("mails/<int:pk>/again/", registration.SendAgainView.as_view()),
    path("contact-details/", registration.ContactDetailsView.as_view()),
    path("photos/", photos.EventPhotos.as_view()),
    path("check-in/", check_in.CheckInView.as_view()),
    path("announcements/", announcements.AnnouncementsView.as_view()),
    path("announcements/<int:pk>/", announcements.AnnouncementView.as_view()),
    path("prize-giving/", prize_giving.PrizeGivingView.as_view()),
    path("prize-giving/hold/", prize_giving.HoldView.as_view(), {"act": hold_standings}),
    path("prize-giving/release/", prize_giving.HoldView.as_view(), {"act": release_standings}),
    path("prize-giving/reveal/", prize_giving.PrizeStepView.as_view(), {"act": reveal_prize}),
    path("prize-giving/undo/", prize_giving.PrizeStepView.as_view(), {"act": hide_prize}),
    path("paper/", include(printouts)),
    path("staff/", accounts.InvitationsView.as_view()),
    path("staff/<int:pk>/", accounts.InvitationView.as_view()),
]

urlpatterns = [
    path("", docs.page, name="api-docs"),
    path("schema/", docs.schema, name="api-schema"),
    path("events/", events.EventList.as_view()),
    path("events/<slug:slug>/", include(of_an_event)),
    path("event-files/", transfer.Upload.as_view(), name="api-event-upload"),
    path("event-files/compare/", transfer.Compare.as_view(), name="api-event-upload-comparison"),
    path("sign-ups/<slug:secret>/", registration.OwnSignUpView.as_view()),
    path("sign-ups/<slug:secret>/cancel/", registration.OwnCancelView.as_view()),
    path("sign-ups/<slug:secret>/partner/", registration.OwnPartnerView.as_view()),
    path("teams/<slug:code>/", team_page.TeamView.as_view()),
    path("teams/<slug:code>/rounds/<int:number>/report/", team_page.TeamReportView.as_view()),
    path("teams/<slug:code>/reports/<int:pk>/confirm/", team_page.ConfirmView.as_view()),
    path("teams/<slug:code>/reports/<int:pk>/contest/", team_page.ContestView.as_view()),
    path("teams/<slug:code>/rounds/<int:round_number>/tables/<int:number>/photos/", photos.TeamPhotos.as_view()),
    path(
        "teams/<slug:code>/rounds/<int:round_number>/tables/<int:number>/photos/<int:pk>/", photos.TeamPhoto.as_view()
    ),
    path("championships/", championships.ChampionshipsView.as_view()),
    path("championships/<slug:championship>/", championships.ChampionshipView.as_view()),
    path("championships/<slug:championship>/standings/", championships.SeasonStandingsView.as_view()),
    path("championships/<slug:championship>/qualifiers/", championships.QualifiersView.as_view()),
    path("snapshots/", snapshots.SnapshotsView.as_view()),
    path("organisers/", accounts.OrganisersView.as_view()),
    path("organisers/<int:pk>/", accounts.FellowView.as_view()),
    path("players/", players.PlayersView.as_view()),
    path("players/duplicates/", players.DuplicatesView.as_view()),
    path("players/merge-namesakes/", players.NamesakesView.as_view()),
    path("players/erase/", players.EraseNameView.as_view()),
    path("players/<int:pk>/", players.PlayerView.as_view()),
    path("players/<int:pk>/merge/", players.MergeView.as_view()),
    path("players/<int:pk>/different/", players.DifferentView.as_view()),
    path("players/<int:pk>/erase/", players.EraseView.as_view()),
]
