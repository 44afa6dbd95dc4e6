"""Mail to a group: choosing it, writing with a preview, and the outcome."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from tournaments.domain.registration import mailings
from tournaments.domain.registration.recipients import earlier_events
from tournaments.forms.mailings import GroupForm, LetterForm
from tournaments.models import Event
from tournaments.web.addresses import site_of
from tournaments.web.decorators import StaffRequest, staff_view
from tournaments.web.paging import page_of
from tournaments.web.responses import posted, refusals_on


@staff_view()
def overview(request: StaffRequest, event: Event) -> HttpResponse:
    context = {
        "event": event,
        "form": GroupForm(event),
        "has_earlier": earlier_events(event).exists(),
        "why_no_mail": mailings.why_no_mail(event),
        "page": page_of(request, mailings.mailings_of(event)),
    }
    return render(request, "tournaments/registration/mailings.html", context)


@staff_view()
def write(request: StaffRequest, event: Event) -> HttpResponse:
    """The address says to whom. The form is previewed, until it comes with the `state` that its preview showed."""
    choice = GroupForm(event, request.GET)
    if not choice.is_valid() or (choice.cleaned_data["group"] == "earlier") != bool(choice.cleaned_data["earlier"]):
        messages.error(request, _("Choose whom to write to."))
        return redirect("mailings", event.slug)
    form = LetterForm(posted(request), initial={"subject": event.name, "reply_to": getattr(request.user, "email", "")})
    context: dict[str, Any] = {
        "event": event,
        "form": form,
        "group": mailings.Group(choice.cleaned_data["group"]),
        "earlier": choice.cleaned_data["earlier"],
        "audience": mailings.audience_of(event, **choice.cleaned_data),
        "why_no_mail": mailings.why_no_mail(event),
    }
    if form.is_valid() and "edit" not in request.POST:
        letter = mailings.Letter(**choice.cleaned_data, **form.cleaned_data)
        if state := request.POST.get("state"):
            with refusals_on(form):
                mailing, is_new = mailings.send_letter(event, request.actor.name, letter, site_of(request), state)
                sent = _("The mail is on its way.") if is_new else _("They have had this mail, and get no second one.")
                messages.success(request, sent)
                return redirect("mailing", event.slug, mailing.pk)
        context["plan"] = plan = mailings.plan(event, letter, site_of(request))
        context["message"] = plan.message_to(plan.recipients[0]) if plan.recipients else None
        return render(request, "tournaments/registration/mailing_preview.html", context)
    return render(request, "tournaments/registration/new_mailing.html", context)


@staff_view()
def outcome(request: StaffRequest, event: Event, pk: int) -> HttpResponse:
    mailing = get_object_or_404(mailings.mailings_of(event), pk=pk)
    context = {"event": event, "mailing": mailing, "page": page_of(request, mailings.mails_of(mailing))}
    return render(request, "tournaments/registration/mailing.html", context)


@require_POST
@staff_view()
def send_again(request: StaffRequest, event: Event, pk: int) -> HttpResponse:
    mailing = get_object_or_404(mailings.mailings_of(event), pk=pk)
    count = mailings.send_failed_again(event, request.actor.name, mailing)
    sent = ngettext("%(count)s mail is being sent again.", "%(count)s mails are being sent again.", count)
    messages.success(request, sent % {"count": count})
    return redirect("mailing", event.slug, pk)
