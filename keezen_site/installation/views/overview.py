"""The page Installation, and who its operators are."""

from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from keezen_site.backup.copy_state import copy_state, is_laptop
from keezen_site.backup.listing import kept_copies
from keezen_site.installation.forms import AppointForm
from keezen_site.installation.web import backup_response, operator_view
from tournaments.domain.accounts import operators
from tournaments.domain.errors import changed_meanwhile
from tournaments.domain.registration import mail_server
from tournaments.web.decorators import OrganiserRequest

SNAPSHOTS_IN_VIEW = 4


@operator_view
@require_safe
def installation(request: OrganiserRequest) -> HttpResponse:
    snapshots = kept_copies()
    context = {
        "is_laptop": is_laptop(),
        "copying": copy_state(),
        "latest": snapshots[:SNAPSHOTS_IN_VIEW],
        "earlier": snapshots[SNAPSHOTS_IN_VIEW:],
        "server": mail_server.current_server(),
        "is_from_environment": mail_server.is_from_environment(),
        "operators": list(operators.operators()),
        "appoint_form": AppointForm() if operators.candidates().exists() else None,
    }
    return render(request, "installation/overview.html", context)


@operator_view
@require_safe
def download(request: OrganiserRequest) -> FileResponse:
    return backup_response()


@operator_view
@require_POST
def appoint(request: OrganiserRequest) -> HttpResponse:
    form = AppointForm(request.POST)
    if not form.is_valid():
        raise changed_meanwhile()
    operators.appoint(account := form.cleaned_data["account"])
    messages.success(request, _("%(name)s is an operator now.") % {"name": account.username})
    return redirect("installation")


@operator_view
@require_POST
def dismiss(request: OrganiserRequest, pk: int) -> HttpResponse:
    operators.dismiss(account := get_object_or_404(operators.operators(), pk=pk))
    messages.success(request, _("%(name)s is no longer an operator.") % {"name": account.username})
    return redirect("start" if account == request.user else "installation")
