"""Handing out players' private links."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tournaments.domain.careers.handing_out import pages_of, recipients
from tournaments.domain.errors import BadInput
from tournaments.domain.players import pages
from tournaments.web.careers import asked_event, links_file
from tournaments.web.decorators import OrganiserRequest, organiser_view


@organiser_view
@require_POST
def change_link(request: OrganiserRequest, pk: int) -> HttpResponse:
    player = get_object_or_404(request.user.organisation.players, pk=pk)
    match request.POST.get("action"):
        case "give":
            pages.give_link(player)
        case "replace":
            pages.replace_link(player)
            messages.success(request, _("The old link no longer works. Give the player this new one."))
        case "remove":
            pages.remove_link(player)
            messages.success(request, _("The link no longer works."))
        case "private":
            pages.make_private(player)
            messages.success(request, _("The page is no longer public."))
        case _:
            raise BadInput(_("That button was not understood. Please try again."))
    return redirect("player", pk)


@organiser_view
def links(request: OrganiserRequest) -> HttpResponse:
    organisation = request.user.organisation
    event = asked_event(request, organisation)
    players = recipients(organisation, event)
    if request.method == "POST":
        pages.give_links(organisation, players)
        return redirect(request.get_full_path())
    made = pages_of(players)
    context = {
        "chosen": event,
        "events": organisation.events.only("name", "slug", "organisation"),
        "made": len(made),
        "missing": players.count() - len(made),
        "public": sum(bool(page.public_key) for page in made),
    }
    return render(request, "tournaments/careers/links.html", context)


@organiser_view
@require_safe
def download_links(request: OrganiserRequest, kind: str) -> HttpResponse:
    return links_file(request, request.user.organisation, kind)
