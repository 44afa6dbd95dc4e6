"""Holding the standings back, and revealing the prizes one by one.

The order follows from the event's settings alone: exact scores, the poedelprijs, and then the places up to the first.
`Event.prizes_revealed` is a step in that order, so a result that is corrected half-way never reveals a later prize.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, pgettext

from tournaments.domain.changes import assign, changing
from tournaments.domain.errors import Conflict
from tournaments.domain.rounds.publishing import refuse_if_tables_are_out
from tournaments.domain.rounds.schedule import next_stage
from tournaments.domain.standings.final_places import final_places
from tournaments.domain.standings.read import event_prizes, stored_ranking
from tournaments.domain.standings.visibility import Visibility, note_known_results
from tournaments.formatting import figure
from tournaments.models import Entry, Event
from tournaments.ranking import Number, Prize


@dataclass(frozen=True)
class Winner:
    entry: Entry
    points: Number
    rank: int


@dataclass(frozen=True)
class Award:
    """A prize with its winners.

    `kind` and `value` are a `Prize`'s. Only an exact score can be without winners: that is news too.
    """

    step: int
    kind: str
    value: Number
    winners: tuple[Winner, ...]


def awards(event: Event) -> list[Award]:
    """The event's prizes, in the order in which they are revealed."""
    won = event_prizes(event)
    if not stored_ranking(event).after_round:
        return []
    exact = {prize.value: prize for prize in won if prize.kind == "exact-score"}
    places = {prize.value: prize for prize in won if prize.kind == "place"}
    order: list[Prize | None] = [
        exact.get(score, Prize("exact-score", score, ())) for score in dict.fromkeys(event.prize_scores)
    ]
    if event.poedelprijs:
        order.append(next((prize for prize in won if prize.kind == "poedelprijs"), None))
    order += [places.get(place) for place in range(event.prize_places, 0, -1)]
    return _with_winners(event, order)


def all_places(event: Event) -> list[Award]:
    """A place for everyone who could have won a prize, counted as the prizes are. The best comes first."""
    places = final_places(event, stored_ranking(event)).by_entry
    return _with_winners(
        event, [Prize("place", place, tuple(entries)) for place, entries in groupby(places, places.__getitem__)]
    )


def _with_winners(event: Event, order: Sequence[Prize | None]) -> list[Award]:
    rows = stored_ranking(event).by_entry
    entries = {entry.number: entry for entry in event.entries.all()}
    found = []
    for step, prize in enumerate(order, 1):
        if prize:
            winners = (
                Winner(entries[number], rows[number].points, rows[number].rank)
                for number in prize.entries
                if number in entries
            )
            found.append(Award(step, prize.kind, prize.value, tuple(winners)))
    return found


def public_awards(event: Event) -> list[Award]:
    """The prizes that the hall may know."""
    if Visibility(event).is_held:
        return [award for award in awards(event) if award.step <= event.prizes_revealed]
    return awards(event) if event.finished_at or event.prizes_revealed else []


def hold_standings(event: Event, by: str) -> None:
    with changing(event, by) as change:
        if not event.standings_held:
            assign(event, {"standings_held": True, "prizes_revealed": 0})
            note_known_results(event)
            change.log(gettext_noop("Standings held back"))


def release_standings(event: Event, by: str) -> None:
    with changing(event, by) as change:
        if event.standings_held:
            assign(event, {"standings_held": False})
            change.log(gettext_noop("Standings released"))


def has_rounds_left(event: Event) -> bool:
    return not event.finished_at and next_stage(event) is not None


def reveal_prize(event: Event, by: str, seen: int, *, prize: int | None = None, early: bool = True) -> None:
    """Reveals the prize after step `seen`, so that a repeat does no harm.

    `prize` is the step that the sender means to reveal. Without `early`, it refuses while rounds are left.
    """
    with changing(event, by) as change:
        _refuse_unless_held(event)
        if not event.finished_at:
            refuse_if_tables_are_out(event)
        if not early and not event.prizes_revealed and has_rounds_left(event):
            raise Conflict(_("Not all rounds have been played, so the winners can still change."), "rounds-left")
        if not event.standings_are_current:
            raise Conflict(_("The standings are still being counted. Try again in a moment."), "behind")
        step = next((award.step for award in awards(event) if award.step > seen), None)
        if step is None:
            raise Conflict(_("There is no prize left to reveal."), "no-prize")
        if prize not in (None, step):
            raise Conflict(_("The prizes have changed, and nothing was revealed. Please look again."), "stale")
        if _move(event, seen, step):
            change.log(gettext_noop("Prize revealed"), after={"step": step})


def hide_prize(event: Event, by: str, seen: int) -> None:
    """Takes back the prize of step `seen`."""
    with changing(event, by) as change:
        _refuse_unless_held(event)
        step = max((award.step for award in awards(event) if award.step < seen), default=0)
        if _move(event, seen, step):
            change.log(gettext_noop("Prize hidden again"), before={"step": seen})


def _refuse_unless_held(event: Event) -> None:
    if not event.standings_held:
        raise Conflict(_("The standings are public. Hold them back first."), "not-held")


def _move(event: Event, seen: int, step: int) -> bool:
    if event.prizes_revealed == step:
        return False
    if event.prizes_revealed != seen:
        raise Conflict(_("Somebody else has moved the prize-giving on. Please look again."), "stale")
    assign(event, {"prizes_revealed": step})
    return True


def prize_title(award: Award) -> str:
    if award.kind == "poedelprijs":
        return _("Poedelprijs")
    if award.kind == "exact-score":
        return _("Exact score: %(points)s") % {"points": figure(award.value)}
    podium = {
        1: pgettext("prize", "First place"),
        2: pgettext("prize", "Second place"),
        3: pgettext("prize", "Third place"),
    }
    place = podium.get(int(award.value)) or _("Place %(number)s") % {"number": award.value}
    return _("%(place)s (shared)") % {"place": place} if len(award.winners) > 1 else place
