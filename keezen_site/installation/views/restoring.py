"""Restoring a backup or a snapshot: first what is in it, then the question."""

from pathlib import Path
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from keezen_site.backup.comparison import compare
from keezen_site.backup.live_restore import Restored, restore_live
from keezen_site.backup.reading import opened
from keezen_site.installation.forms import BackupForm
from keezen_site.installation.web import operator_view, snapshot_or_404
from keezen_site.web.request_limits import upload_ticket
from tournaments.domain.accounts import accounts
from tournaments.domain.errors import REFUSALS, BadInput, Conflict
from tournaments.models import Account
from tournaments.transfer import kept
from tournaments.views.accounts.signing_in import spent_link
from tournaments.web.decorators import OrganiserRequest
from tournaments.web.responses import posted, show_refusal
from tournaments.web.throttling import Guess, throttle


@operator_view
def upload(request: OrganiserRequest) -> HttpResponse:
    return _upload(request, request.user, reverse("installation"))


@never_cache
def upload_at_first_start(request: HttpRequest, secret: str) -> HttpResponse:
    """For whoever has the link for the first account, and so would become the operator."""
    throttle(request, Guess.LINK, secret)
    invitation = accounts.find_invitation(secret)
    if invitation is None or not invitation.is_first:
        return spent_link(request)
    try:
        return _upload(request, None, reverse("join", args=[secret]))
    except REFUSALS as refusal:
        return show_refusal(request, refusal, request.path)


@operator_view
def snapshot(request: OrganiserRequest, snapshot: str) -> HttpResponse:
    found = snapshot_or_404(snapshot)
    return _restore_or_ask(request, request.user, found.path, {"snapshot": found, "back": reverse("installation")})


def _upload(request: HttpRequest, by: Account | None, back: str) -> HttpResponse:
    if key := request.GET.get("held"):
        return _held(request, by, key, back)
    form = BackupForm(posted(request), request.FILES or None)
    if form.is_valid():
        # One at a time, since a backup may be large.
        kept.drop_uploads(kept.WHOLE_INSTALLATION)
        key = kept.hold_upload(kept.WHOLE_INSTALLATION, form.cleaned_data["file"])
        # The question has an address of its own, so that Back and a reload do not send the file again.
        return redirect(f"{request.path}?held={key}")
    return render(request, "installation/upload.html", {"form": form, "ticket": upload_ticket(), "back": back})


def _held(request: HttpRequest, by: Account | None, key: str, back: str) -> HttpResponse:
    try:
        path = kept.held_upload(kept.WHOLE_INSTALLATION, key)
    except Conflict:
        messages.info(request, _("That backup has been restored already, or its upload has expired."))
        return redirect(back)
    try:
        response = _restore_or_ask(request, by, path, {"back": back})
    except BadInput as refusal:
        messages.error(request, str(refusal))
        response = redirect(request.path)
    if response.status_code == 302:
        path.unlink(missing_ok=True)
    return response


def _restore_or_ask(request: HttpRequest, by: Account | None, path: Path, context: dict[str, Any]) -> HttpResponse:
    """Restores if the installation is still as the question showed it, and otherwise asks."""
    with opened(path) as backup:
        if state := request.POST.get("state"):
            try:
                return _after(request, by, restore_live(backup, by, state, request.session))
            except Conflict as refusal:
                if refusal.code != "changed":
                    raise
                messages.warning(request, str(refusal))
        return render(request, "installation/restore.html", context | {"comparison": compare(backup.rows), "by": by})


def _after(request: HttpRequest, by: Account | None, restored: Restored) -> HttpResponse:
    if by:
        messages.success(request, _("It has been restored. What was here before is at the top of the snapshots."))
        for note in restored.notes:
            messages.info(request, note)
        return redirect("installation")
    if invitation := accounts.first_invitation():
        messages.success(request, _("It has been restored. It has no account with a password, so make yours now."))
        return redirect("join", invitation.secret)
    messages.success(request, _("It has been restored. Sign in with your name and password from the other computer."))
    return redirect("login")
