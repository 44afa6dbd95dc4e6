"""The start page, and making an event."""

from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from tournaments.domain.events.lifecycle import as_preset, create_event
from tournaments.domain.events.presets import PRESETS
from tournaments.forms.events.settings import NewEventForm
from tournaments.models import Account, Event, RollOfHonour, Staff
from tournaments.permissions import STAFF_SESSION_KEY
from tournaments.web.decorators import OrganiserRequest, organiser_view
from tournaments.web.responses import posted, refusals_on

MOST_PUBLIC_EVENTS = 24


@never_cache
def start(request: HttpRequest) -> HttpResponse:
    if isinstance(request.user, Account):
        events = list(request.user.organisation.events.annotate(size=Count("entries")).order_by("-date", "-pk"))
        context = {
            "open": [event for event in events if not event.finished_at and not event.archived],
            "finished": [event for event in events if event.finished_at and not event.archived],
            "archived": [event for event in events if event.archived],
            "is_empty": not events,
        }
        return render(request, "tournaments/events/start.html", context)
    invitations = Staff.objects.filter(secret__in=request.session.get(STAFF_SESSION_KEY, []))
    visitor = {
        "events": Event.objects.public().filter(archived=False)[:MOST_PUBLIC_EVENTS],
        "rolls": RollOfHonour.objects.filter(public=True).order_by("name")[:MOST_PUBLIC_EVENTS],
        "invitations": invitations.select_related("event"),
        "has_accounts": Account.objects.exists(),
    }
    return render(request, "tournaments/events/welcome.html", visitor)


@organiser_view
def new_event(request: OrganiserRequest) -> HttpResponse:
    organisation = request.user.organisation
    if "like" in request.GET:
        preset = as_preset(get_object_or_404(organisation.events, slug=request.GET["like"]))
    elif "preset" in request.GET:
        if request.GET["preset"] not in PRESETS:
            raise Http404
        preset = PRESETS[request.GET["preset"]]
    else:
        earlier = organisation.events.filter(simulated=False, results_only=False)[:6]
        return render(request, "tournaments/events/choose_preset.html", {"presets": PRESETS, "earlier": earlier})

    form = NewEventForm(preset, posted(request))
    if form.is_valid():
        with refusals_on(form):
            name, date = form.cleaned_data["name"], form.cleaned_data["date"]
            event = create_event(organisation, request.user.username, name, date, form.adapted_preset())
            return redirect("control", event.slug)
    return render(request, "tournaments/events/new_event.html", {"form": form, "preset": preset})
