from django.contrib.auth.views import LogoutView
from django.urls import path

from tournaments.views.accounts import account, language, signing_in, staff
from tournaments.web.decorators import repeatable

urlpatterns = [
    path("login/", repeatable(signing_in.SignIn.as_view()), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("join/<slug:secret>/", signing_in.join, name="join"),
    path("password/", signing_in.forgotten_password, name="forgotten-password"),
    path("password/<slug:secret>/", signing_in.new_password, name="new-password"),
    path("account/", account.account, name="account"),
    path("account/password/", account.change_password, name="change-password"),
    path("account/email/", account.change_email, name="change-email"),
    path("account/token/", account.replace_token, name="replace-token"),
    path("account/invitations/", account.invite_organiser, name="invite-organiser"),
    path("account/invitations/<int:pk>/withdraw/", account.withdraw_invitation, name="withdraw-invitation"),
    path("account/organisers/<int:pk>/remove/", account.remove_organiser, name="remove-organiser"),
    path("language/<slug:language>/", language.choose_language, name="language"),
    path("staff/<slug:secret>/", staff.invitation, name="staff-invitation"),
    path("manage/<slug:slug>/staff/", staff.staff_list, name="staff"),
    path("manage/<slug:slug>/staff/<int:pk>/revoke/", staff.revoke, name="revoke-staff"),
]
