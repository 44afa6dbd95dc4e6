"""Signing in, the organiser's account, and checking the computer before the evening."""

from django.contrib.auth.views import LogoutView
from django.urls import path

from tournaments.views.accounts import account, signing_in
from tournaments.views.hall import phone_check

urlpatterns = [
    path("login/", signing_in.SignIn.as_view(), name="login"),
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
    path("manage/<slug:slug>/hall/before-the-evening/", phone_check.before_the_evening, name="before-the-evening"),
    path("phone-check/<slug:secret>/", phone_check.phone_check, name="phone-check"),
]
