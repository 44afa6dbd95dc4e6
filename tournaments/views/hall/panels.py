"""What a projector can show. A screen is a run of panels, which the browser pages through."""

from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from tournaments.domain.hall.clock import read_clock
from tournaments.domain.hall.lists import ranked_lists, seats
from tournaments.domain.hall.prize_giving import public_awards
from tournaments.domain.hall.programme import still_to_come
from tournaments.domain.standings.brackets import stage_bracket
from tournaments.domain.standings.visibility import Visibility
from tournaments.models import Event, Round

# A larger field is listed by number alone, which takes a third of the pages.
MOST_WITH_NAMES = 60
MOST_TABLES_NAMED = 100
MOST_TABLE_CLOCKS = 4
MOST_EARLIER_PRIZES = 3
MOST_SIDES_IN_A_TREE = 8


@dataclass(frozen=True)
class Panel:
    """`kind` names its template. A refresh keeps its page for as long as `key` stays the same."""

    kind: str
    key: str
    title: str
    context: dict[str, Any] = field(default_factory=dict)

    @property
    def template(self) -> str:
        return f"tournaments/hall/panels/{self.kind}.html"


def _message(title: str, text: str) -> list[Panel]:
    return [Panel("message", "message", title, {"text": text})]


def tables_by_number(event: Event, round_: Round | None) -> list[Panel]:
    return _tables(round_, by_name=False)


def tables_by_name(event: Event, round_: Round | None) -> list[Panel]:
    return _tables(round_, by_name=True)


def _tables(round_: Round | None, *, by_name: bool) -> list[Panel]:
    if round_ is None:
        return _message(_("Tables"), _("The draw will appear here."))
    listed = seats(round_, by_name=by_name)
    context = {"seats": listed, "by_name": by_name, "with_names": by_name or len(listed) <= MOST_WITH_NAMES}
    title = _("Tables for round %(number)s") % {"number": round_.number}
    return [Panel("tables", f"tables-{round_.number}", title, context)]


def clock(event: Event, round_: Round | None) -> list[Panel]:
    if round_ is None:
        return _message(_("Round clock"), _("The first round has not begun yet."))
    out = list(round_.tables.still_out())
    total = round_.tables.count()
    # In a round that is played without the clock, the first result is the only sign that the end is near.
    is_early = len(out) == total if read_clock(round_).state == "waiting" else len(out) > total / 2
    context = {
        "count": len(out),
        "is_early": is_early,
        "tables": out[:MOST_TABLES_NAMED],
        "unnamed": max(len(out) - MOST_TABLES_NAMED, 0),
        "extended": [table for table in out if table.extra_seconds][:MOST_TABLE_CLOCKS],
    }
    return [Panel("clock", "clock", str(round_), context)]


def standings(event: Event, round_: Round | None) -> list[Panel]:
    if Visibility(event).is_held:
        return _message(_("Standings"), _("The standings are a secret until the prize-giving."))
    panels = _bracket(event, round_) if round_ and round_.stage.is_knock_out else []
    if not panels or event.finished_at:
        panels += [
            Panel("standings", f"standings-{index}", ranked.title, {"lines": ranked.lines, "note": ranked.note})
            for index, ranked in enumerate(ranked_lists(event))
        ]
    return panels or _message(_("Standings"), _("The standings will appear after the first results."))


def _bracket(event: Event, round_: Round) -> list[Panel]:
    """The last rounds as a tree. A round too large for that is listed while it is played."""
    rounds = stage_bracket(event, round_.stage)
    tree = [each for each in rounds if sum(len(game.sides) for game in each.games) <= MOST_SIDES_IN_A_TREE]
    drawn = [each for each in rounds if any(game.table for game in each.games)]
    if drawn and drawn[-1] not in tree:
        return [Panel("games", "games", drawn[-1].title, {"games": [game for game in drawn[-1].games if game.table]})]
    return [Panel("bracket", "bracket", str(round_.stage), {"rounds": tree})] if tree else []


def announcements(event: Event, round_: Round | None) -> list[Panel]:
    return _announcements(event) or _message(_("Announcements"), _("There are no announcements."))


def _announcements(event: Event) -> list[Panel]:
    return [
        Panel("announcement", f"announcement-{each.pk}", _("Announcement"), {"announcement": each})
        for each in event.announcements.all()
    ]


def programme(event: Event, round_: Round | None) -> list[Panel]:
    return _programme(event, round_) or _message(_("Programme"), _("There is nothing more on the programme."))


def _programme(event: Event, round_: Round | None) -> list[Panel]:
    moments = still_to_come(event, round_.number if round_ else 0)
    return [Panel("programme", "programme", _("Programme"), {"moments": moments})] if moments else []


def link(event: Event, round_: Round | None) -> list[Panel]:
    return [Panel("link", "link", _("Follow along on your phone") if round_ else _("Welcome!"))]


def prizes(event: Event, round_: Round | None) -> list[Panel]:
    known = public_awards(event)
    if not known:
        return _message(_("Prize-giving"), _("Who has won? You will see it here."))
    if not Visibility(event).is_held:
        return [Panel("prizes", "prizes", _("The prizes"), {"awards": known[::-1]})]
    latest, *earlier = known[::-1]
    context = {"award": latest, "earlier": earlier[:MOST_EARLIER_PRIZES]}
    return [Panel("prize", f"prize-{latest.step}", latest.slot.name or latest.earned_by, context)]


def automatic(event: Event, round_: Round | None) -> list[Panel]:
    """What the hall most wants to know now. Nothing interrupts a prize-giving."""
    if Visibility(event).is_held and event.prizes_revealed:
        return prizes(event, round_)
    return _for_this_moment(event, round_) + _announcements(event)


def _for_this_moment(event: Event, round_: Round | None) -> list[Panel]:
    if round_ is None:
        return link(event, round_) + _programme(event, round_)
    out = round_.tables.still_out().count()
    if event.finished_at or not out:
        winners = prizes(event, round_) if public_awards(event) else []
        return winners + standings(event, round_) + _programme(event, round_)
    if read_clock(round_).state != "waiting":
        return clock(event, round_)
    # A first result may be a no-show before the start, or the end of a round that is played without the clock.
    has_results = out < round_.tables.count()
    return tables_by_number(event, round_) + (clock(event, round_) if has_results else [])
