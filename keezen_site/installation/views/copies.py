"""Choosing the folder that gets a copy after each round."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from keezen_site.backup import copies, places
from keezen_site.backup.copy_state import copy_state
from keezen_site.installation.web import operator_view
from tournaments.domain.errors import BadInput
from tournaments.web.decorators import OrganiserRequest


@operator_view
def choose(request: OrganiserRequest) -> HttpResponse:
    copies.refuse_unless_laptop()
    if request.method == "POST":
        copies.choose_folder(request.POST.get("folder", ""))
        messages.success(request, _("That folder now gets a copy after each round."))
        return redirect("installation")
    context: dict[str, object] = {"typed": (typed := request.GET.get("folder", ""))}
    if typed:
        try:
            folder = places.existing_folder(typed)
            context |= {"folder": folder, "inside": places.folders_in(folder), "has_parent": folder != folder.parent}
        except BadInput as refusal:
            messages.error(request, str(refusal))
    if "folder" not in context:
        context |= {"drives": places.drives(), "own_folders": places.own_folders()}
    return render(request, "installation/folder.html", context)


@operator_view
@require_POST
def copy_now(request: OrganiserRequest) -> HttpResponse:
    copies.copy_now()
    return redirect("installation")


@operator_view
@require_POST
def stop(request: OrganiserRequest) -> HttpResponse:
    copies.stop_copying()
    messages.success(request, _("No more copies are made. Those that are there stay."))
    return redirect("installation")


@operator_view
@require_safe
def status(request: OrganiserRequest) -> HttpResponse:
    """For an open page, which says what it shows. That stays in place while it is still true."""
    copying = copy_state()
    if request.GET.get("shown") == (copying.summary if copying else ""):
        return HttpResponse(status=204)
    return render(request, "installation/copy_news.html", {"copying": copying})
