"""A player's own page: by private link, and for the public while the player agrees."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments.domain.careers.career import career_of, public_career
from tournaments.domain.careers.roll import public_state, roll_of
from tournaments.domain.errors import Conflict
from tournaments.domain.players.pages import make_private, make_public
from tournaments.web.caching import conditional
from tournaments.web.careers import find_own_page, find_public_page


@never_cache
def own_page(request: HttpRequest, secret: str) -> HttpResponse:
    try:
        page = find_own_page(request, secret)
        if request.POST.get("public") == "yes":
            make_public(page)
            messages.success(request, _("Your page is public. You can take that back whenever you like."))
        elif request.POST.get("public") == "no":
            make_private(page.player)
            messages.success(request, _("Your page is private again."))
    except (Http404, Conflict):
        return render(request, "tournaments/link_gone.html", status=404)
    if request.method == "POST":
        return redirect("own-page", secret)
    context = {"career": career_of(page.player), "own": page, "roll": roll_of(page.player.organisation)}
    context["as_organiser"] = request.user.is_authenticated
    return render(request, "tournaments/careers/own_page.html", context)


@require_safe
def public_page(request: HttpRequest, profile: str) -> HttpResponseBase:
    player = find_public_page(profile).player

    def build() -> HttpResponse:
        context = {"career": public_career(player), "roll": roll_of(player.organisation)}
        return render(request, "tournaments/careers/public_page.html", context)

    return conditional(request, public_state(player.organisation), build)
