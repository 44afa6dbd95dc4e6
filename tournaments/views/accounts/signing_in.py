"""Pages for somebody who is not signed in: signing in, accepting an invitation, and a forgotten password."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.views import LoginView
from django.core.mail import EmailMessage
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from tournaments.domain.accounts import accounts
from tournaments.domain.registration.mail_server import mail_is_set_up
from tournaments.domain.registration.smtp import deliver
from tournaments.forms.accounts import ForgottenPasswordForm, JoinForm, NewPasswordForm, SignInForm
from tournaments.models import Account
from tournaments.web.addresses import trusted_origin
from tournaments.web.responses import posted, refusals_on
from tournaments.web.throttling import Guess, throttle


class SignIn(LoginView):
    form_class = SignInForm
    template_name = "tournaments/accounts/login.html"

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        throttle(request, Guess.PASSWORD)
        return super().post(request, *args, **kwargs)

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(**context, no_accounts=accounts.nobody_can_sign_in())


def spent_link(request: HttpRequest) -> HttpResponse:
    return render(request, "tournaments/accounts/spent_link.html", status=404)


@never_cache
def join(request: HttpRequest, secret: str) -> HttpResponse:
    throttle(request, Guess.LINK, secret)
    invitation = accounts.find_invitation(secret)
    if invitation is None:
        return spent_link(request)
    form = JoinForm(posted(request))
    if form.is_valid():
        typed = form.cleaned_data
        with refusals_on(form):
            login(
                request, accounts.accept_invitation(invitation, typed["username"], typed["email"], typed["password1"])
            )
            return redirect("start")
    token_accounts = Account.objects.order_by("pk")[:10] if invitation.is_first else []
    context = {"form": form, "invitation": invitation, "token_accounts": token_accounts}
    return render(request, "tournaments/accounts/join.html", context)


@never_cache
def forgotten_password(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        throttle(request, Guess.RESET_MAIL)
    form = ForgottenPasswordForm(posted(request))
    if mail_is_set_up() and form.is_valid():
        for account in Account.objects.filter(email__iexact=form.cleaned_data["email"]):
            mail_reset_link(request, account)
        messages.success(request, _("If an account has that address, a link is on its way. It works for a day."))
        return redirect("login")
    context = {"form": form, "by_mail": mail_is_set_up(), "hosted": bool(settings.KEEZEN_URL)}
    return render(request, "tournaments/accounts/forgotten_password.html", context)


def mail_reset_link(request: HttpRequest, account: Account) -> None:
    link = trusted_origin(request) + reverse("new-password", args=[accounts.reset_secret(account)])
    text = render_to_string("tournaments/accounts/reset_mail.txt", {"name": account.username, "link": link})
    # A fault is only logged: the page must not give away that the address has an account.
    deliver(EmailMessage(_("A new password for Keezen"), text, to=[account.email]))


@never_cache
def new_password(request: HttpRequest, secret: str) -> HttpResponse:
    throttle(request, Guess.LINK, secret)
    account = accounts.account_to_reset(secret)
    if account is None:
        return spent_link(request)
    form = NewPasswordForm(account, posted(request))
    if form.is_valid():
        accounts.set_password(account, form.cleaned_data["new_password1"])
        login(request, account)
        messages.success(request, _("Your password has been changed. Your old API token no longer works."))
        return redirect("start")
    return render(request, "tournaments/accounts/new_password.html", {"form": form, "account": account})
