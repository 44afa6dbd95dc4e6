"""Inviting volunteers, and accepting an invitation."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from tournaments.domain.accounts import staff as volunteers
from tournaments.forms.accounts import InvitationForm
from tournaments.models import Event, Staff
from tournaments.permissions import STAFF_SESSION_KEY
from tournaments.web.decorators import StaffRequest, repeatable, staff_view
from tournaments.web.responses import posted, refusals_on
from tournaments.web.throttling import Guess, throttle


@staff_view()
def staff_list(request: StaffRequest, event: Event) -> HttpResponse:
    form = InvitationForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            staff = volunteers.invite(event, request.actor.name, **form.cleaned_data)
            return redirect(f"{reverse('staff', args=[event.slug])}?new={staff.pk}#staff-{staff.pk}")
    context = {"event": event, "form": form, "invited": event.staff.all(), "new": request.GET.get("new")}
    return render(request, "tournaments/accounts/staff.html", context)


@require_POST
@staff_view()
def revoke(request: StaffRequest, event: Event, pk: int) -> HttpResponse:
    staff = get_object_or_404(event.staff, pk=pk)
    volunteers.revoke(staff, request.actor.name)
    messages.success(request, _("%(name)s no longer has access.") % {"name": staff.name})
    return redirect("staff", event.slug)


@repeatable
@never_cache
def invitation(request: HttpRequest, secret: str) -> HttpResponse:
    """Accepting takes a POST, so that a chat app's link preview accepts nothing."""
    throttle(request, Guess.LINK, secret)
    staff = Staff.objects.select_related("event").filter(secret=secret).first()
    if staff is None:
        return render(request, "tournaments/link_gone.html", status=404)
    if request.method != "POST":
        return render(request, "tournaments/accounts/invitation.html", {"event": staff.event, "staff": staff})
    # A device has one role in an event: the one that it accepted last.
    elsewhere = Staff.objects.filter(secret__in=request.session.get(STAFF_SESSION_KEY, [])).exclude(event=staff.event)
    request.session.cycle_key()
    request.session[STAFF_SESSION_KEY] = [*elsewhere.values_list("secret", flat=True), staff.secret]
    return redirect("control", staff.event.slug)
