"""Setting up the mail server, and trying it."""

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from keezen_site.installation.forms import MailServerForm, TrialMailForm
from keezen_site.installation.web import operator_view
from tournaments.domain.registration import mail_server
from tournaments.domain.registration.trial_mail import send_trial
from tournaments.forms.editing import editing
from tournaments.models import MailServer
from tournaments.web.decorators import OrganiserRequest
from tournaments.web.responses import posted, refusals_on


@operator_view
def set_up(request: OrganiserRequest) -> HttpResponse:
    form = _server_form(request, posted(request))
    if form.is_valid():
        with refusals_on(form):
            mail_server.set_server(**form.cleaned_data)
            messages.success(request, _("The mail server is saved. Now send a test message."))
            return redirect("mail-server")
    return _page(request, form)


@operator_view
@require_POST
def trial(request: OrganiserRequest) -> HttpResponse:
    form = TrialMailForm(request.POST)
    if form.is_valid():
        with refusals_on(form):
            send_trial(form.cleaned_data["address"])
            message = _("The mail server took the message for %(address)s. If it does not arrive, look among the spam.")
            messages.success(request, message % form.cleaned_data)
            return redirect("mail-server")
    return _page(request, _server_form(request, None), form)


@operator_view
@require_POST
def remove(request: OrganiserRequest) -> HttpResponse:
    mail_server.remove_server()
    messages.success(request, _("Keezen sends no more mail."))
    return redirect("installation")


def _server_form(request: OrganiserRequest, data: QueryDict | None) -> MailServerForm:
    return editing(MailServerForm(data, mail_server.current_server() or MailServer(sender=request.user.email)))


def _page(request: OrganiserRequest, form: MailServerForm, trial_form: TrialMailForm | None = None) -> HttpResponse:
    server = mail_server.current_server()
    address = request.user.email or (server and server.sender)
    context = {
        "form": form,
        "server": server,
        "is_from_environment": mail_server.is_from_environment(),
        "trial_form": trial_form or TrialMailForm(initial={"address": address}),
    }
    return render(request, "installation/mail.html", context)
