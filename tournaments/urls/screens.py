"""The clock, the projector and paper."""

from django.urls import include, path

from tournaments.api.hall import clock as api
from tournaments.domain.hall.clock import pause_clock, reset_clock, start_clock
from tournaments.domain.hall.prize_giving import hide_prize, hold_standings, release_standings, reveal_prize
from tournaments.views.hall import announcements, clock, paper, prize_giving, projector

staff = [
    path("clock/", clock.clock_page, name="clock"),
    path("rounds/<int:number>/clock/", clock.change_clock, name="change-clock"),
    path("announcements/", announcements.announcements, name="announcements"),
    path("announcements/<int:pk>/remove/", announcements.remove, name="remove-announcement"),
    path("projector/", projector.projector, name="projector"),
    path("prize-giving/", prize_giving.prize_giving_page, name="prize-giving"),
    path("prize-giving/step/", prize_giving.take_step, name="prize-step"),
    path("paper/", paper.paper, name="paper"),
    path("paper/slips/", paper.blank_slips, name="print-blank-slips"),
    path("paper/slips/<int:number>/", paper.slips, name="print-slips"),
    path("paper/tables/<int:number>/", paper.table_list, name="print-tables"),
    path("paper/cards/", paper.cards, name="print-cards"),
    path("paper/table-numbers/", paper.table_numbers, name="print-table-numbers"),
    path("paper/standings/", paper.standings, name="print-standings"),
    path("paper/certificates/", paper.certificates, name="print-certificates"),
    path("paper/move-log/", paper.log_sheet, name="print-log-sheet"),
]

screens = [
    path("", projector.show_screen, {"screen": projector.AUTOMATIC}, name=projector.AUTOMATIC.route),
    *(path(f"{each.name}/", projector.show_screen, {"screen": each}, name=each.route) for each in projector.SCREENS),
]

for_programs = [
    path("rounds/<int:number>/clock/", api.ClockView.as_view()),
    path("rounds/<int:number>/clock/start/", api.ClockActionView.as_view(), {"act": start_clock}),
    path("rounds/<int:number>/clock/pause/", api.ClockActionView.as_view(), {"act": pause_clock}),
    path("rounds/<int:number>/clock/reset/", api.ClockActionView.as_view(), {"act": reset_clock}),
    path("rounds/<int:number>/clock/extend/", api.ExtendRoundView.as_view()),
    path("rounds/<int:round_number>/tables/<int:number>/extend/", api.ExtendTableView.as_view()),
    path("announcements/", api.AnnouncementsView.as_view()),
    path("announcements/<int:pk>/", api.AnnouncementView.as_view()),
    path("prize-giving/", api.PrizeGivingView.as_view()),
    path("prize-giving/hold/", api.HoldView.as_view(), {"act": hold_standings}),
    path("prize-giving/release/", api.HoldView.as_view(), {"act": release_standings}),
    path("prize-giving/reveal/", api.PrizeStepView.as_view(), {"act": reveal_prize}),
    path("prize-giving/undo/", api.PrizeStepView.as_view(), {"act": hide_prize}),
]

urlpatterns = [
    path("time/", clock.server_time, name="server-time"),
    path("manage/<slug:slug>/", include(staff)),
    path("e/<slug:slug>/screen/", include(screens)),
    path("api/v1/events/<slug:slug>/", include(for_programs)),
]
