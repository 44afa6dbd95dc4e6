from django.urls import include, path

from tournaments.views.hall import (
    announcements,
    check_in,
    clock,
    menu,
    paper,
    phone_check,
    prize_giving,
    prizes,
    programme,
    projector,
    team_page,
)
from tournaments.views.hall.printouts import printout_paths

of_a_team = [
    path("", team_page.page, name="team-page"),
    path("live/", team_page.live, name="team-live"),
    path("now/", team_page.now, name="team-now"),
    path("results/", team_page.results, name="team-results"),
    path("report/<int:number>/", team_page.report, name="team-report"),
    path("answer/", team_page.answer, name="team-answer"),
]

screens = [
    path("", projector.show_screen, {"screen": projector.AUTOMATIC}, name=projector.AUTOMATIC.route),
    *(path(f"{each.name}/", projector.show_screen, {"screen": each}, name=each.route) for each in projector.SCREENS),
]

for_staff = [
    path("hall/", menu.hall, name="hall"),
    path("hall/before-the-evening/", phone_check.before_the_evening, name="before-the-evening"),
    path("hall/programme/", programme.rooms_and_programme, name="programme"),
    path("check-in/", check_in.door, name="check-in"),
    path("check-in/switch/", check_in.switch, name="check-in-switch"),
    path("check-in/<int:number>/", check_in.mark, name="check-in-mark"),
    path("entries/<int:number>/card/", check_in.card, name="entry-card"),
    path("entries/<int:number>/card/replace/", check_in.replace_link, name="replace-card"),
    path("entries/<int:number>/card/mail/", check_in.mail_card, name="mail-card"),
    path("clock/", clock.clock_page, name="clock"),
    path("rounds/<int:number>/clock/", clock.change_clock, name="change-clock"),
    path("announcements/", announcements.announcements, name="announcements"),
    path("announcements/<int:pk>/remove/", announcements.remove, name="remove-announcement"),
    path("projector/", projector.projector, name="projector"),
    path("prize-giving/", prize_giving.prize_giving_page, name="prize-giving"),
    path("prize-giving/step/", prize_giving.take_step, name="prize-step"),
    path("prize-giving/jury/<slug:key>/", prizes.jury_decision, name="jury-decision"),
    path("prizes/", prizes.prizes_page, name="prizes"),
    path("prizes/jury/<slug:key>/remove/", prizes.remove_jury_prize, name="remove-jury-prize"),
    path("paper/", paper.paper, name="paper"),
    *printout_paths("paper/slips", paper.print_blank_slips, "print-blank-slips"),
    *printout_paths("paper/slips/<int:number>", paper.print_slips, "print-slips"),
    *printout_paths("paper/tables/<int:number>", paper.print_tables, "print-tables"),
    *printout_paths("paper/slips/all", paper.print_all_slips, "print-all-slips"),
    *printout_paths("paper/route-cards", paper.print_route_cards, "print-route-cards"),
    *printout_paths("paper/cards", paper.print_cards, "print-cards"),
    *printout_paths("paper/table-numbers", paper.print_table_numbers, "print-table-numbers"),
    *printout_paths("paper/standings", paper.print_standings, "print-standings"),
    *printout_paths("paper/certificates", paper.print_certificates, "print-certificates"),
    *printout_paths("paper/move-log", paper.print_log_sheet, "print-log-sheet"),
]

urlpatterns = [
    path("t/<slug:code>/", include(of_a_team)),
    path("t/", team_page.enter_code, name="enter-code"),
    path("time/", clock.server_time, name="server-time"),
    path("e/<slug:slug>/screen/", include(screens)),
    path("check-in/<slug:code>/", check_in.by_code, name="check-in-code"),
    path("phone-check/<slug:secret>/", phone_check.phone_check, name="phone-check"),
    path("manage/<slug:slug>/", include(for_staff)),
]
