"""The pages of a table's recorder, and the staff's page that hands out their link."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.engine import Rules
from games.seating import Seating
from referee.domain.logs.logs import find_log
from referee.domain.recording import recording
from referee.domain.recording.screen import screen
from referee.domain.recording.self_recording import seats_of, table_for_slip
from referee.forms.recording.seating import SeatingForm
from referee.models import RecorderLink
from referee.views.recording.players import plain_words, players_setup
from referee.views.recording.tapping import board_facts, card_faces
from tournaments.codes import CODE_LENGTH, read_code
from tournaments.domain.news import Topic
from tournaments.domain.results.slips import too_early
from tournaments.models import Event
from tournaments.permissions import ALL_STAFF
from tournaments.web.decorators import StaffRequest, staff_view
from tournaments.web.live import Listener, stream
from tournaments.web.lookup import find_table
from tournaments.web.responses import posted, refusals_on
from tournaments.web.throttling import Guess, throttle

OWN_PAGE_COOKIE = "own_page"


@staff_view(*ALL_STAFF)
def recorder_link(request: StaffRequest, event: Event, round_number: int, number: int) -> HttpResponse:
    table = find_table(event, round_number, number)
    if request.method == "POST":
        recording.give_link(table, request.actor.name, replace="replace" in request.POST)
        return redirect(request.path)
    context = {"event": event, "table": table, "link": recording.find_link(table)}
    return render(request, "referee/recording/link.html", context)


@never_cache
def enter_code(request: HttpRequest) -> HttpResponse:
    """The code is only looked up at its own address, where guessing is throttled."""
    typed = request.GET.get("code", "")
    if len(code := read_code(typed)) == CODE_LENGTH:
        return redirect("record", code)
    return render(request, "referee/recording/enter_code.html", {"typed": typed, "is_wrong": bool(typed)})


def recorder_view(view: Callable[[HttpRequest, RecorderLink], HttpResponse]) -> Callable[..., HttpResponse]:
    """The view gets the link in place of its code. The code of a slip leads to the page where players start."""

    @wraps(view)
    def guarded(request: HttpRequest, code: str) -> HttpResponse:
        throttle(request, Guess.CODE, code)
        code = read_code(code)
        if link := recording.link_for_code(code):
            return view(request, link)
        if table_for_slip(code) or too_early(code):
            return redirect("record-slip", code)
        return render(request, "referee/recording/enter_code.html", {"typed": code, "is_wrong": True}, status=404)

    return never_cache(guarded)


@recorder_view
def seating(request: HttpRequest, link: RecorderLink) -> HttpResponse:
    table = link.table
    event, log = table.round.event, find_log(table)
    present, dealer = recording.present_seating(table, log)
    revision = log.revision if log else 0
    form = SeatingForm(posted(request), table.rules, present, dealer, revision, _viewer(request, link))
    if link.for_players:
        form.fields["viewer"].label = _("To whom does the bottom edge of the phone point?")
    if form.is_valid():
        with refusals_on(form):
            given = form.cleaned_data
            recording.seat_players(
                table, form.seating(), given["dealer"], expected=given["revision"], by_players=link.for_players
            )
            return redirect(f"{reverse('record', args=[link.code])}?from={given['viewer']}")
    # With the present revision: whoever was told that the log changed meanwhile may send the form again.
    context = {"event": event, "table": table, "form": form, "revision": revision}
    is_new = not log or (log.by_players and not log.has_moves)
    return render(request, "referee/recording/seating.html", context | {"is_new": is_new})


@recorder_view
def record(request: HttpRequest, link: RecorderLink) -> HttpResponse:
    table, code = link.table, link.code
    event, log = table.round.event, find_log(table)
    if log is None:
        return redirect("record-seating", code)
    context = page_context(table.rules, screen(log, link=link), _viewer(request, link), of_players=link.for_players)
    context["setup"] |= {
        "api": reverse("api-recording", args=[code]),
        "live": reverse("record-live", args=[code]),
        # Not the link's code, so that lines that wait are found again under a replaced link.
        "store": f"keezen-lines:{event.uuid}:{table.pk}",
    }
    if link.entry and request.COOKIES.get(OWN_PAGE_COOKIE) == link.entry.code:
        context["own_page"] = reverse("team-page", args=[link.entry.code])
    return render(request, "referee/recording/record.html", context | {"event": event, "table": table, "code": code})


def page_context(rules: Rules, shown: dict[str, Any], viewer: str, *, of_players: bool) -> dict[str, Any]:
    """What the recording page needs for this screen, whichever table it is of."""
    players = Seating(shown["names"], shown["colours"])
    setup = {
        "order": "".join(rules.turn_order),
        "dealTurns": rules.deal_turns,
        "whenStuck": rules.when_stuck,
        "board": board_facts(rules, players) | {"plain": plain_words(rules) if of_players else None},
        "players": players_setup(rules, viewer) if of_players else None,
        "screen": shown,
        "texts": _texts(),
    }
    return {
        "rules": rules,
        "seating": players,
        "viewer": viewer,
        "cards": card_faces(rules),
        "of_players": of_players,
        "setup": setup,
    }


@require_safe
@recorder_view
def live(request: HttpRequest, link: RecorderLink) -> HttpResponse:
    table, event = link.table, link.table.round.event
    topics = [Topic.LOG.of(table.pk), Topic.TABLE.of(table.pk), Topic.TEAMS.of(event.pk)]
    topics += [Topic.CLOCK.of(event.pk)] if link.for_players else []
    return stream(request, Listener(event, *topics, minutes=10))


@require_safe
@recorder_view
def clock(request: HttpRequest, link: RecorderLink) -> HttpResponse:
    return render(request, "referee/recording/clock.html", {"table": link.table})


def _viewer(request: HttpRequest, link: RecorderLink) -> str:
    seat = request.GET.get("from", "")
    return seat if seat in link.table.rules.letters else seats_of(link)[:1] or "A"


def _texts() -> dict[str, Any]:
    return {
        "ask": {
            "move": _("Which pawn?"),
            "pawn": _("Which pawn?"),
            "other": _("Swap with which pawn?"),
            "steps": _("How many steps?"),
            "card": _("Which card is the joker?"),
        },
        "stuck": {
            "fold": pgettext("button", "Fold"),
            "discard": pgettext("button", "Discard"),
            "redraw": pgettext("button", "Redraw"),
        },
        "words": {
            "start": pgettext("log line", "start"),
            "fold": pgettext("log line", "folds"),
            "discard": pgettext("log line", "discards"),
            "redraw": pgettext("log line", "redraws"),
            "talk": _("Discussion penalty"),
            "position": _("Pawns set"),
            "gap": _("Turns missed"),
            "deal": _("New deal"),
            "time": _("Time was called"),
            "undo": pgettext("recorder", "Undo"),
        },
        "call": {"called": _("The referee has been called."), "coming": _("The referee is on the way.")},
        "toPlay": _("To play"),
        "toPlayUnchecked": _("To play (not checked)"),
        "outOfTurn": _("Out of turn"),
        "gameOver": _("The game is over"),
        "tapCard": _("Tap the card that is played."),
        "deals": _("{name} deals."),
        "cannotPlay": _("The rules allow no move with this card."),
        "changedElsewhere": _("Changed by somebody else:"),
        "atMove": _("Move {move}:"),
        "offline": _("No connection: just carry on. Lines waiting: {count}."),
        "diskFull": _("The disk of the computer that runs Keezen is full. Tell the desk. Lines waiting: {count}."),
        "notKept": _("No connection, and this browser keeps nothing. Do not reload. Waiting: {count}."),
        "needsConnection": _("No connection. Try again, or walk to the desk."),
        "linkEnded": _("This link no longer works. Ask the desk for the new one, and open it on this phone."),
        "stale": _("The log was changed while your lines were waiting."),
    }
