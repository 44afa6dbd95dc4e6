"""The public registration form, and the private page of one sign-up."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from tournaments.domain.errors import REFUSALS
from tournaments.domain.registration import leaving, sign_ups, waiting_list
from tournaments.domain.registration.fees import fee_of
from tournaments.domain.registration.mail_server import mail_is_set_up
from tournaments.forms.registration import PartnerForm, SignUpForm
from tournaments.models import SignUp
from tournaments.web.caching import public_event
from tournaments.web.decorators import View
from tournaments.web.registration import register_from
from tournaments.web.responses import posted, refusals_on, show_refusal
from tournaments.web.throttling import Guess, throttle


@never_cache
def register(request: HttpRequest, slug: str) -> HttpResponse:
    event, _is_public = public_event(request, slug)
    form = SignUpForm(event, posted(request))
    if form.is_valid():
        with refusals_on(form):
            return redirect("sign-up", register_from(request, event, form.application()).secret)
    waiting = len(waiting_list.waiting_parties(event))
    left = event.places_left
    context = {
        "event": event,
        "form": form,
        "places_left": left,
        "waiting": waiting,
        "must_wait": left == 0 or event.current_round is not None,
        "opens_later": event.registration_opens and event.registration_opens > timezone.now(),
    }
    with timezone.override(event.zone):
        return render(request, "tournaments/registration/register.html", context)


def sign_up_view(view: Callable[[HttpRequest, SignUp], HttpResponse]) -> View:
    """The view gets the sign-up in place of its secret."""

    @wraps(view)
    def guarded(request: HttpRequest, secret: str) -> HttpResponseBase:
        throttle(request, Guess.LINK, secret)
        sign_up = SignUp.objects.select_related("event", "entry").filter(secret=secret).first()
        if sign_up is None:
            return render(request, "tournaments/link_gone.html", status=404)
        with timezone.override(sign_up.event.zone):
            try:
                return view(request, sign_up)
            except REFUSALS as refusal:
                return show_refusal(request, refusal, reverse("sign-up", args=[secret]))

    return never_cache(guarded)


@sign_up_view
def sign_up_page(request: HttpRequest, sign_up: SignUp) -> HttpResponse:
    form = PartnerForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            sign_ups.bring_partner(sign_up, form.cleaned_data["partner"], is_answer="answer" in request.POST)
            return redirect("sign-up", sign_up.secret)
    context = {
        "event": sign_up.event,
        "sign_up": sign_up,
        "entry": sign_up.entry,
        "party": waiting_list.party_of(sign_up),
        "fee": fee_of(sign_up),
        "turn": waiting_list.turn_of(sign_up),
        "form": form,
        "is_mailed": mail_is_set_up(),
    }
    return render(request, "tournaments/registration/sign_up.html", context)


@require_POST
@sign_up_view
def cancel(request: HttpRequest, sign_up: SignUp) -> HttpResponse:
    leaving.cancel_sign_up(sign_up, _("Registration"))
    messages.success(request, _("Thank you for letting us know."))
    return redirect("sign-up", sign_up.secret)
