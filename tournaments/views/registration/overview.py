"""Registration as the staff see it: dates and places, the waiting list, singles, mail and contact details."""

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from tournaments.domain.errors import BadInput
from tournaments.domain.events.settings import update_event
from tournaments.domain.registration import contact_details, leaving, mail, sign_ups, waiting_list
from tournaments.domain.registration.checks import possible_matches
from tournaments.domain.registration.mail_server import mail_is_set_up
from tournaments.forms.editing import editing
from tournaments.forms.registration import RegistrationSettingsForm
from tournaments.models import Event, Role, SignUp
from tournaments.web.addresses import site_of
from tournaments.web.decorators import StaffRequest, staff_view
from tournaments.web.paging import page_of
from tournaments.web.responses import go_back, posted, refusals_on

PAGE_SIZE = 50
FAILURES_SHOWN = 20


@staff_view(Role.DESK)
def overview(request: StaffRequest, event: Event) -> HttpResponse:
    signed_up = event.entries.filter(pk__in=event.sign_ups.values("entry")).order_by("-pk")
    page = page_of(request, signed_up.prefetch_related("members__player"), PAGE_SIZE)
    singles = {single.party: single for single in event.sign_ups.filter(state=SignUp.State.SINGLE)}
    context = {
        "event": event,
        "waiting": waiting_list.waiting_parties(event),
        "singles": [(single, singles.get(single.asked_party)) for single in singles.values()],
        "withdrawn": leaving.withdrawn_entries(event),
        "paid_twice": set(
            event.sign_ups.filter(Q(paid=True) | Q(half=SignUp.Half.SPARE)).values_list("entry", flat=True)
        ),
        "cancelled": event.sign_ups.filter(state=SignUp.State.CANCELLED).reverse(),
        "page": page,
        "matches": possible_matches(event, list(page)) if request.actor.is_organiser else [],
        "has_begun": event.current_round is not None,
        "opens_later": event.registration_opens and event.registration_opens > timezone.now(),
        "mail_is_set_up": mail_is_set_up(),
        "mails": dict(mail.own_mails(event).order_by().values_list("state").annotate(Count("pk"))),
        "troubled": mail.troubled_mails(event).order_by("state", "pk")[:FAILURES_SHOWN],
        "without_card": mail.entries_without_card(event).count(),
        "may_erase": contact_details.is_over(event) and contact_details.has_contact_details(event),
    }
    return render(request, "tournaments/registration/overview.html", context)


@staff_view()
def change_settings(request: StaffRequest, event: Event) -> HttpResponse:
    form = editing(RegistrationSettingsForm(event, posted(request)))
    if form.is_valid():
        with refusals_on(form):
            update_event(event, request.actor.name, **form.cleaned_data)
            waiting_list.move_up(event)
            messages.success(request, _("Saved."))
            return redirect("registration", event.slug)
    return render(request, "tournaments/registration/settings.html", {"event": event, "form": form})


@require_POST
@staff_view()
def open_or_close(request: StaffRequest, event: Event) -> HttpResponse:
    now = timezone.now()
    if "close" in request.POST:
        if event.takes_registrations:
            update_event(event, request.actor.name, registration_closes=now)
    elif not event.takes_registrations:
        closes = event.registration_closes if event.registration_closes and event.registration_closes > now else None
        opens = min(event.registration_opens or now, now)
        update_event(event, request.actor.name, registration_opens=opens, registration_closes=closes)
    return redirect("registration", event.slug)


@require_POST
@staff_view(Role.DESK)
def admit(request: StaffRequest, event: Event, pk: int) -> HttpResponse:
    entry = waiting_list.admit(get_object_or_404(event.sign_ups, pk=pk), request.actor.name)
    messages.success(request, _("%(entry)s has a place.") % {"entry": entry})
    return redirect("registration", event.slug)


@require_POST
@staff_view(Role.DESK)
def cancel(request: StaffRequest, event: Event, pk: int) -> HttpResponse:
    # The page offers this only to those without a place.
    leaving.cancel_sign_up(get_object_or_404(event.sign_ups, pk=pk), request.actor.name, by_staff=True, keep_place=True)
    messages.success(request, _("The sign-up is cancelled."))
    return redirect("registration", event.slug)


@require_POST
@staff_view(Role.DESK)
def pair(request: StaffRequest, event: Event) -> HttpResponse:
    chosen = set(request.POST.getlist("single"))
    singles = [single for single in event.sign_ups.filter(state=SignUp.State.SINGLE) if str(single.pk) in chosen]
    if len(singles) != 2:
        raise BadInput(_("Choose two players to make a team of."))
    names = {"first": str(singles[0]), "second": str(singles[1])}
    sign_ups.pair_singles(singles[0], singles[1], request.actor.name)
    messages.success(request, _("%(first)s and %(second)s are now a team.") % names)
    return redirect("registration", event.slug)


@require_POST
@staff_view()
def mail_cards(request: StaffRequest, event: Event) -> HttpResponse:
    count = mail.mail_missing_cards(event, request.actor.name, site_of(request))
    sent = ngettext("%(count)s card is being mailed.", "%(count)s cards are being mailed.", count)
    messages.success(request, sent % {"count": count})
    return redirect("registration", event.slug)


@require_POST
@staff_view(Role.DESK)
def send_again(request: StaffRequest, event: Event, pk: int) -> HttpResponse:
    mail.send_again(get_object_or_404(event.mails, pk=pk), request.actor.name, request.POST.get("email", "").strip())
    messages.success(request, _("The mail is being sent again."))
    return go_back(request, reverse("registration", args=[event.slug]))


@require_POST
@staff_view()
def erase_contacts(request: StaffRequest, event: Event) -> HttpResponse:
    contact_details.erase_contact_details(event, request.actor.name)
    messages.success(request, _("The contact details are erased."))
    return redirect("registration", event.slug)
