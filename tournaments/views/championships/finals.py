"""Shows who would go through to a final, and sends them."""

from collections.abc import Mapping

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.domain.championships import finals
from tournaments.domain.errors import Conflict
from tournaments.formatting import short_list
from tournaments.forms.championships import QualifiersForm
from tournaments.models import Championship, Event
from tournaments.views.championships.championships import own_championship
from tournaments.web.caching import digest
from tournaments.web.decorators import OrganiserRequest, StaffRequest, organiser_view, staff_view
from tournaments.web.responses import posted, refusals_on


@staff_view()
def from_event(request: StaffRequest, event: Event) -> HttpResponse:
    if getattr(request.user, "organisation_id", None) != event.organisation_id:
        # An invitation is for one event, and this page lists and changes the organisation's others.
        raise PermissionDenied
    return _send(request, event, request.actor.name, {"event": event, "frame": "tournaments/staff_base.html"})


@organiser_view
def from_championship(request: OrganiserRequest, pk: int) -> HttpResponse:
    context = {"frame": "tournaments/organiser_base.html"}
    return _send(request, own_championship(request, pk), request.user.username, context)


def _send(request: HttpRequest, source: Event | Championship, by: str, context: Mapping[str, object]) -> HttpResponse:
    form = QualifiersForm(source, posted(request) or request.GET or None)
    preview: dict[str, object] = {}
    if form.is_valid():
        final = form.cleaned_data["final"]
        with refusals_on(form):
            selections = finals.best_of(
                source, form.cleaned_data["places"], form.cleaned_data.get("each_event", False), pass_on=True
            )
            finals.check_final(final, selections)
            chosen = request.POST.getlist("chosen")
            preview = _preview(source, final, selections, chosen)
            if request.method == "POST":
                if request.POST.get("seen", preview["seen"]) != preview["seen"]:
                    raise Conflict(
                        _("The standings or the final have changed, and nobody was sent. Please look again.")
                    )
                _show_outcome(request, finals.send_qualifiers(final, by, selections, chosen))
                return redirect("entries", final.slug)
    return render(
        request, "tournaments/championships/qualifiers.html", {"source": source, "form": form, **context, **preview}
    )


def _preview(
    source: Event | Championship, final: Event, selections: list[finals.Selection], chosen: list[str]
) -> dict[str, object]:
    plan, sent = finals.plan_sending(final, selections), finals.sent_before(final, selections)
    level = {each.key for selection in selections for each in selection.level}
    keys = [[each.key for each in (*selection.through, *selection.level)] for selection in selections]
    return {
        "final": final,
        "selections": selections,
        "chosen": set(chosen or (each.key for each in sent)),
        "passed_over": plan.passed_over,
        "not_among_the_best": list(dict.fromkeys(each.name for each in sent if each.key not in level)),
        "unfinished": finals.unfinished_events(source),
        "seen": digest((keys, [each.places_left for each in selections], plan.passed_over)),
    }


def _show_outcome(request: HttpRequest, sent: finals.Sent) -> None:
    if count := len(sent.added):
        message = ngettext("%(count)s qualifier is added.", "%(count)s qualifiers are added.", count)
        messages.success(request, message % {"count": count})
    if sent.passed_over:
        messages.info(request, _("Not added: %(reasons)s") % {"reasons": short_list(sent.passed_over, " ")})
