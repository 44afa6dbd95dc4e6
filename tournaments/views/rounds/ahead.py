"""Drawing and printing all rounds at home."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tournaments.domain.entries.names import entry_names
from tournaments.domain.errors import Conflict
from tournaments.domain.events.settings import update_event
from tournaments.domain.rounds import staleness
from tournaments.domain.rounds.ahead import draw_ahead, repair_draft, stage_by_lot
from tournaments.models import Event, Round
from tournaments.views.rounds.rounds import acts_on_round
from tournaments.web.caching import digest
from tournaments.web.decorators import StaffRequest, staff_view


@staff_view()
def all_rounds(request: StaffRequest, event: Event) -> HttpResponse:
    rounds = list(event.rounds.all())
    shown = digest([(round_.pk, round_.is_published) for round_ in rounds])
    if request.method == "POST":
        if request.POST.get("shown") != shown:
            raise Conflict(_("The rounds have changed since you opened this page, so nothing was done."))
        draw_ahead(event, request.actor.name, again="again" in request.POST)
        return redirect("all-rounds", event.slug)
    plan = stage_by_lot(event)
    drafts = [round_ for round_ in rounds if round_.drawn_ahead and not round_.is_published]
    context = {
        "event": event,
        "shown": shown,
        "plan": plan,
        "missing": plan.rounds - plan.published - len(drafts) if plan else 0,
        "other_draft": next((each for each in rounds if not each.is_published and not each.drawn_ahead), None),
        "drafts": [(draft, staleness.who_is_affected(draft)) for draft in drafts],
    }
    return render(request, "tournaments/rounds/all_rounds.html", context)


@acts_on_round
def repair(request: StaffRequest, round_: Round) -> HttpResponse:
    if "without_absentees" in request.POST:
        update_event(round_.event, request.actor.name, check_in=True)
    moved = repair_draft(round_, request.actor.name)
    names = entry_names(round_.event, moved)
    lines = (
        f"{entry} {names[entry].name} ({_('table %(number)s') % {'number': table} if table else _('Bye')})"
        for entry, table in moved.items()
    )
    if moved:
        message = _("Tell them that their route card is out of date for this round: %(entries)s.")
        messages.warning(request, message % {"entries": ", ".join(lines)})
    else:
        messages.success(request, _("Everybody who plays keeps their table."))
    return redirect("round", round_.event.slug, round_.number)
