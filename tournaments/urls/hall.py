"""Registration, check-in, the teams' private pages and staff."""

from django.urls import include, path

from tournaments.api import registration as registration_api
from tournaments.api.hall import check_in as hall_api
from tournaments.api.hall import team_page as teams_api
from tournaments.views.accounts import staff
from tournaments.views.hall import check_in, team_page
from tournaments.views.registration import overview, sign_ups

for_players = [
    path("e/<slug:slug>/register/", sign_ups.register, name="register"),
    path("sign-up/<slug:secret>/", sign_ups.sign_up_page, name="sign-up"),
    path("sign-up/<slug:secret>/cancel/", sign_ups.cancel, name="sign-up-cancel"),
    path("t/", team_page.enter_code, name="enter-code"),
    path("t/<slug:code>/", team_page.page, name="team-page"),
    path("t/<slug:code>/now/", team_page.now, name="team-now"),
    path("t/<slug:code>/results/", team_page.results, name="team-results"),
    path("t/<slug:code>/report/<int:number>/", team_page.report, name="team-report"),
    path("t/<slug:code>/answer/", team_page.answer, name="team-answer"),
]

for_staff = [
    path("registration/", overview.overview, name="registration"),
    path("registration/settings/", overview.change_settings, name="registration-settings"),
    path("registration/open/", overview.open_or_close, name="registration-open"),
    path("registration/pair/", overview.pair, name="pair-singles"),
    path("registration/mail-cards/", overview.mail_cards, name="mail-cards"),
    path("registration/erase-contacts/", overview.erase_contacts, name="erase-contacts"),
    path("registration/<int:pk>/admit/", overview.admit, name="admit-sign-up"),
    path("registration/<int:pk>/cancel/", overview.cancel, name="cancel-sign-up"),
    path("check-in/", check_in.door, name="check-in"),
    path("check-in/switch/", check_in.switch, name="check-in-switch"),
    path("check-in/<int:number>/", check_in.mark, name="check-in-mark"),
    path("entries/<int:number>/card/", check_in.card, name="entry-card"),
    path("entries/<int:number>/card/replace/", check_in.replace_link, name="replace-card"),
    path("entries/<int:number>/card/mail/", check_in.mail_card, name="mail-card"),
    path("staff/", staff.staff_list, name="staff"),
    path("staff/<int:pk>/revoke/", staff.revoke, name="revoke-staff"),
]

event_api = [
    path("registration/", registration_api.RegistrationView.as_view()),
    path("register/", registration_api.RegisterView.as_view()),
    path("sign-ups/", registration_api.SignUpsView.as_view()),
    path("sign-ups/<int:pk>/admit/", registration_api.AdmitView.as_view()),
    path("sign-ups/<int:pk>/cancel/", registration_api.CancelView.as_view()),
    path("sign-ups/<int:pk>/pair/", registration_api.PairView.as_view()),
    path("mail-cards/", registration_api.MailCardsView.as_view()),
    path("contact-details/", registration_api.ContactDetailsView.as_view()),
    path("check-in/", hall_api.CheckInView.as_view()),
    path("entries/<int:number>/check-in/", hall_api.ArrivalView.as_view()),
    path("entries/<int:number>/card/", hall_api.CardView.as_view()),
    path("entries/<int:number>/card/replace/", hall_api.ReplaceCardView.as_view()),
    path("entries/<int:number>/card/mail/", hall_api.MailCardView.as_view()),
    path("staff/", hall_api.InvitationsView.as_view()),
    path("staff/<int:pk>/", hall_api.InvitationView.as_view()),
]

players_api = [
    path("sign-ups/<slug:secret>/", registration_api.OwnSignUpView.as_view()),
    path("sign-ups/<slug:secret>/cancel/", registration_api.OwnCancelView.as_view()),
    path("sign-ups/<slug:secret>/partner/", registration_api.OwnPartnerView.as_view()),
    path("teams/<slug:code>/", teams_api.TeamView.as_view()),
    path("teams/<slug:code>/rounds/<int:number>/report/", teams_api.TeamReportView.as_view()),
    path("teams/<slug:code>/reports/<int:pk>/confirm/", teams_api.ConfirmView.as_view()),
    path("teams/<slug:code>/reports/<int:pk>/contest/", teams_api.ContestView.as_view()),
]

urlpatterns = [
    *for_players,
    path("check-in/<slug:code>/", check_in.by_code, name="check-in-code"),
    path("staff/<slug:secret>/", staff.invitation, name="staff-invitation"),
    path("manage/<slug:slug>/", include(for_staff)),
    path("api/v1/events/<slug:slug>/", include(event_api)),
    path("api/v1/", include(players_api)),
]
