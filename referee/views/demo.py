from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from referee.demo import load_demo
from tournaments.web.decorators import OrganiserRequest, organiser_view


@organiser_view
@require_POST
def demo(request: OrganiserRequest) -> HttpResponse:
    event = load_demo(request.user.organisation, request.user.username)
    messages.info(request, _("This championship is simulated, with made-up players. Try anything you like."))
    return redirect("control", event.slug)
