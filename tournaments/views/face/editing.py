"""The organiser's pages for the logo and the sponsors."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments import limits
from tournaments.domain.face import actions
from tournaments.forms.editing import editing
from tournaments.forms.face import LogoForm, SponsorForm
from tournaments.models import Event
from tournaments.web.decorators import StaffRequest, staff_view
from tournaments.web.face import find_sponsor
from tournaments.web.responses import posted, refusals_on


@staff_view()
def overview(request: StaffRequest, event: Event) -> HttpResponse:
    """Shows the logo and the sponsors. A POST sets the logo."""
    form = LogoForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            actions.set_logo(event, request.actor.name, form.cleaned_data["logo"])
            messages.success(request, _("The logo has been saved."))
            return redirect("face", event.slug)
    keys = ["", *(sponsor["key"] for sponsor in event.sponsors), ""]
    rows = list(zip(keys, event.sponsors, keys[2:], strict=False))
    context = {"event": event, "form": form, "rows": rows, "most": limits.SPONSORS}
    return render(request, "tournaments/face/overview.html", context)


@staff_view()
@require_POST
def remove_logo(request: StaffRequest, event: Event) -> HttpResponse:
    actions.remove_logo(event, request.actor.name, request.POST.get("logo", ""))
    messages.success(request, _("The logo has been removed."))
    return redirect("face", event.slug)


@staff_view()
def sponsor(request: StaffRequest, event: Event, key: str | None = None) -> HttpResponse:
    """Adds a sponsor, or changes the one with this key."""
    stored = find_sponsor(event, key) if key else None
    has_image = bool(stored and stored["image"])
    form = editing(SponsorForm(posted(request), request.FILES or None, initial=stored, has_image=has_image))
    if form.is_valid():
        with refusals_on(form):
            if key:
                actions.change_sponsor(event, request.actor.name, key, **form.cleaned_data)
            else:
                actions.add_sponsor(event, request.actor.name, **form.cleaned_data)
            messages.success(request, _("The sponsor has been saved."))
            return redirect("face", event.slug)
    # A browser forgets the chosen file, and the next try would save the sponsor without it.
    if form.errors and request.FILES:
        form.add_error("file", _("Choose an image again."))
    return render(request, "tournaments/face/sponsor.html", {"event": event, "form": form, "sponsor": stored})


@staff_view()
@require_POST
def remove_sponsor(request: StaffRequest, event: Event, key: str) -> HttpResponse:
    actions.remove_sponsor(event, request.actor.name, key)
    messages.success(request, _("The sponsor has been removed."))
    return redirect("face", event.slug)


@staff_view()
@require_POST
def move_sponsor(request: StaffRequest, event: Event, key: str) -> HttpResponse:
    actions.put_sponsor_before(event, request.actor.name, key, request.POST.get("before", ""))
    return redirect(f"{reverse('face', args=[event.slug])}#sponsor-{key}")
