"""The organiser's own account, and the fellow organisers."""

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tournaments.domain.accounts import accounts
from tournaments.forms.accounts import ChangePasswordForm, EmailForm
from tournaments.web.decorators import OrganiserRequest, organiser_view
from tournaments.web.responses import posted
from tournaments.web.throttling import Guess, throttle


@organiser_view
@require_safe
def account(request: OrganiserRequest) -> HttpResponse:
    organisation = request.user.organisation
    context = {
        "token": accounts.api_token(request.user),
        "fellows": accounts.organisers(organisation).exclude(pk=request.user.pk),
        "invitations": accounts.open_invitations(organisation),
    }
    return render(request, "tournaments/accounts/account.html", context)


@organiser_view
def change_password(request: OrganiserRequest) -> HttpResponse:
    if request.method == "POST":
        throttle(request, Guess.PRESENT_PASSWORD)
    form = ChangePasswordForm(request.user, posted(request))
    if form.is_valid():
        accounts.set_password(request.user, form.cleaned_data["new_password1"])
        update_session_auth_hash(request, request.user)
        messages.success(request, _("Your password has been changed. Your old API token no longer works."))
        return redirect("account")
    return render(request, "tournaments/accounts/change.html", {"form": form, "title": _("Change your password")})


@organiser_view
def change_email(request: OrganiserRequest) -> HttpResponse:
    if request.method == "POST":
        throttle(request, Guess.PRESENT_PASSWORD)
    form = EmailForm(request.user, posted(request))
    if form.is_valid():
        request.user.email = form.cleaned_data["email"]
        request.user.save(update_fields=["email"])
        messages.success(request, _("Your e-mail address has been changed."))
        return redirect("account")
    return render(request, "tournaments/accounts/change.html", {"form": form, "title": _("Change your e-mail address")})


@organiser_view
@require_POST
def replace_token(request: OrganiserRequest) -> HttpResponse:
    accounts.replace_api_token(request.user)
    messages.success(request, _("You have a new API token. The old one no longer works."))
    return redirect("account")


@organiser_view
@require_POST
def invite_organiser(request: OrganiserRequest) -> HttpResponse:
    accounts.invite(request.user.organisation)
    return redirect(reverse("account", fragment="fellows"))


@organiser_view
@require_POST
def withdraw_invitation(request: OrganiserRequest, pk: int) -> HttpResponse:
    accounts.withdraw_invitation(request.user.organisation, pk)
    messages.success(request, _("That invitation no longer works."))
    return redirect("account")


@organiser_view
@require_POST
def remove_organiser(request: OrganiserRequest, pk: int) -> HttpResponse:
    fellow = get_object_or_404(accounts.organisers(request.user.organisation), pk=pk)
    accounts.remove_organiser(fellow, request.user)
    message = _(
        "%(name)s can no longer sign in, and open invitations are withdrawn. "
        "They could also see the links of your events' volunteers: withdraw those if need be."
    )
    messages.success(request, message % {"name": fellow.username})
    return redirect("account")
