"""Holding the standings back, and revealing the prizes one by one.

`Event.prizes_revealed` is a step in `prize_order`, which follows from the event's settings alone. So a result that is
corrected half-way never reveals a later prize.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments import ranking
from tournaments.domain.changes import assign, changing
from tournaments.domain.errors import Conflict
from tournaments.domain.rounds.publishing import refuse_if_tables_are_out
from tournaments.domain.rounds.schedule import next_stage
from tournaments.domain.standings.categories import category_rankings
from tournaments.domain.standings.final_places import final_places
from tournaments.domain.standings.prize_order import Slot, prize_order
from tournaments.domain.standings.read import event_prizes, stored_ranking
from tournaments.domain.standings.visibility import Visibility, note_known_results
from tournaments.models import Entry, Event
from tournaments.ranking import Number, Prize, Row


@dataclass(frozen=True)
class Winner:
    """So that no later prize is given away, `rank` is within a prize's category, and a jury prize has no figures."""

    entry: Entry
    points: Number | None
    rank: int | None


@dataclass(frozen=True)
class Award:
    """A prize with its winners.

    `kind` is its slot's, and `value` the place or else the points. An exact score can be without winners: that is news
    too. A jury prize has none until the jury has decided, and may come with a `reason`.
    """

    step: int
    slot: Slot
    value: Number
    winners: tuple[Winner, ...]
    reason: str = ""

    @property
    def kind(self) -> str:
        return self.slot.kind

    @property
    def is_for_a_place(self) -> bool:
        return self.kind in ("place", "category")

    @property
    def earned_by(self) -> str:
        is_shared = self.is_for_a_place and len(self.winners) > 1
        return _("%(place)s (shared)") % {"place": self.slot.earned_by} if is_shared else self.slot.earned_by

    @property
    def title(self) -> str:
        return " · ".join(filter(None, (self.slot.name, self.earned_by)))

    @property
    def awaits_jury(self) -> bool:
        return self.kind == "jury" and not self.winners


def awards(event: Event) -> list[Award]:
    """The event's prizes, in the order in which they are revealed."""
    standings = stored_ranking(event)
    if not (standings.after_round or event.results_only):
        return []
    won = {Slot(prize.kind, prize.value).key: prize for prize in event_prizes(event)}
    categories = category_rankings(event, standings.rows)
    for key, rows in categories.items():
        places = ranking.prizes(rows, event.categories[key]["prizes"])
        won |= {Slot("category", prize.value, key).key: prize for prize in places}
    for jury in event.jury_prizes:
        rows = [standings.by_entry[number] for number in jury["entries"] if number in standings.by_entry]
        won[Slot("jury", owner=jury["key"]).key] = Prize("jury", 0, tuple(row.entry for row in rows if row.competing))
    nobody = {Slot("exact-score", score).key: Prize("exact-score", score, ()) for score in event.prize_scores}
    won = nobody | won
    return _with_winners(event, [(slot, won.get(slot.key)) for slot in prize_order(event)], categories)


def all_places(event: Event) -> list[Award]:
    """A place for everyone who could have won a prize, counted as the prizes are. The best comes first."""
    places = final_places(event, stored_ranking(event)).by_entry
    slots = {slot.value: slot for slot in prize_order(event) if slot.kind == "place"}
    order = [
        (slots.get(place, Slot("place", place)), Prize("place", place, tuple(entries)))
        for place, entries in groupby(places, places.__getitem__)
    ]
    return _with_winners(event, order, {})


def _with_winners(
    event: Event, order: Sequence[tuple[Slot, Prize | None]], categories: Mapping[str, list[Row]]
) -> list[Award]:
    overall = stored_ranking(event).by_entry
    within = {key: {row.entry: row for row in rows} for key, rows in categories.items()}
    entries = {entry.number: entry for entry in event.entries.all()}
    reasons = {prize["key"]: prize["reason"] for prize in event.jury_prizes}

    def winner(slot: Slot, number: int) -> Winner:
        if slot.kind == "jury":
            return Winner(entries[number], None, None)
        row = within.get(slot.owner, overall)[number]
        return Winner(entries[number], row.points, row.rank)

    found = []
    for step, (slot, prize) in enumerate(order, 1):
        if prize:
            winners = tuple(winner(slot, number) for number in prize.entries if number in entries)
            found.append(Award(step, slot, prize.value, winners, reasons.get(slot.owner, "")))
    return found


def public_awards(event: Event) -> list[Award]:
    """The prizes that the hall may know."""
    is_held = Visibility(event).is_held
    if not (is_held or event.finished_at or event.prizes_revealed):
        return []
    decided = [award for award in awards(event) if not award.awaits_jury]
    return [award for award in decided if award.step <= event.prizes_revealed] if is_held else decided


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


def reveal_prize(event: Event, by: str, seen: int, *, prize: str = "", early: bool = True) -> None:
    """Reveals the prize after step `seen`, so that a repeat does no harm.

    `prize` is the key of the one that the sender means. Without `early`, it refuses while rounds are left.
    """
    with changing(event, by) as change:
        _refuse_unless_held(event)
        if not event.finished_at:
            refuse_if_tables_are_out(event)
        if not early and not event.prizes_revealed and has_rounds_left(event):
            raise Conflict(_("Not all rounds have been played, so the winners can still change."), "rounds-left")
        if not event.standings_are_current:
            raise Conflict(_("The standings are still being counted. Try again in a moment."), "behind")
        award = next((award for award in awards(event) if award.step > seen), None)
        if award is None:
            raise Conflict(_("There is no prize left to reveal."), "no-prize")
        step = award.step
        if prize not in ("", award.slot.key):
            raise Conflict(_("The prizes have changed, and nothing was revealed. Please look again."), "stale")
        if award.awaits_jury:
            raise Conflict(_("The jury has not chosen a winner of “%(name)s”.") % {"name": award.slot.name}, "jury")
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
