"""Carries out the import of a list: all of it or nothing, and nobody twice."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.domain.changes import Change, changing
from tournaments.domain.entries.answers import from_cells
from tournaments.domain.entries.attendance import set_withdrawn
from tournaments.domain.entries.entries import NewEntry, create_entries, delete_entry, update_entry
from tournaments.domain.entries.import_plan import DETAILS, Plan, Spot, Update, plan_import, refuse_corrections
from tournaments.domain.entries.line_up import Meaning
from tournaments.domain.entries.renaming import name_players
from tournaments.domain.errors import Conflict
from tournaments.entry_lists import EntryList, ListedEntry, likely_matches, name_key
from tournaments.models import Event, Player


@dataclass(frozen=True)
class Choices:
    """What the organiser made of a preview. By default, an import only adds.

    Entries go by their numbers. Every new name is a new player, but for those that are `known`. A name in doubt
    stays as it is, unless `meanings` has that player's id or there is a `usual_meaning`.
    """

    update: bool = False
    leave: Collection[int] = ()
    drop: Collection[int] = ()
    known: Mapping[Spot, Player] = field(default_factory=dict)
    meanings: Mapping[int, Meaning] = field(default_factory=dict)
    usual_meaning: Meaning | None = None
    previewed: str = ""


@dataclass(frozen=True)
class Imported:
    plan: Plan
    updated: int
    dropped: int
    notes: list[str]

    @property
    def added(self) -> int:
        return len(self.plan.new)


def import_entries(event: Event, by: str, listed: EntryList, choices: Choices) -> Imported:
    """Adds, updates and drops entries. Raises the Conflict `stale` if that is no longer what was `previewed`."""
    with changing(event, by) as change:
        plan = plan_import(event, listed)
        if choices.previewed and choices.previewed != plan.digest:
            raise Conflict(
                _("The entries or the columns have changed, so this preview is new. Please look again."), "stale"
            )
        if not choices.update:
            refuse_corrections(plan)
        updates = [each for each in plan.updates if choices.update and each.entry.number not in choices.leave]
        drops = [each for each in (*plan.cancelled, *plan.missing) if each.entry.number in choices.drop]
        notes = [*plan.notes, *_not_done(plan, choices)]
        if not (plan.new or updates or drops):
            return Imported(plan, 0, 0, notes)

        change.refuse_if_finished()
        for drop in drops:
            if drop.is_withdrawn:
                set_withdrawn(drop.entry, by, reason=_("List imported"))
            else:
                delete_entry(drop.entry, by)
        updated = sum(_update(change, each, choices) for each in updates)
        if plan.new:
            create_entries(change, [_new_entry(event, row, choices.known) for row in plan.new])
        change.log(gettext_noop("List imported"), after={"entries": len(plan.new)})
    return Imported(plan, updated, len(drops), notes)


def _not_done(plan: Plan, choices: Choices) -> Iterator[str]:
    """What the list says, but the choices leave undone."""
    for update in plan.updates:
        values = {"row": update.row.row, "entry": update.entry}
        if not choices.update or update.entry.number in choices.leave:
            yield _("Row %(row)s differs from “%(entry)s”, which stays as it is.") % values
            continue
        for each in update.in_doubt:
            if not choices.meanings.get(each.player.pk, choices.usual_meaning):
                message = _("Row %(row)s: %(name)s is in other events too, and keeps that name.")
                yield message % {"row": update.row.row, "name": each.player}
    for drop in plan.cancelled:
        if drop.entry.number not in choices.drop:
            yield _("“%(entry)s” is still in the event.") % {"entry": drop.entry}


def _players(row: ListedEntry, known: Mapping[Spot, Player]) -> list[str | Player]:
    return [known.get((row.row, position), name) for position, name in enumerate(row.players)]


def _new_entry(event: Event, row: ListedEntry, known: Mapping[Spot, Player]) -> NewEntry:
    details = {name: getattr(row, name) for name in DETAILS}
    return NewEntry(_players(row, known), number=row.number, answers=from_cells(event, row.answers), **details)


def _update(change: Change, update: Update, choices: Choices) -> bool:
    """Says whether anything changed. The players keep their order, whatever the list's is."""
    entry = update.entry
    meanings: dict[int, Meaning | Player] = {each.player.pk: Meaning.SPELLING for each in update.respelt}
    for each in update.replaced:
        meanings[each.player.pk] = choices.known.get((update.row.row, each.position), Meaning.ANOTHER_PERSON)
    for each in update.in_doubt:
        if meaning := choices.meanings.get(each.player.pk, choices.usual_meaning):
            meanings[each.player.pk] = meaning
    typed = {each.player.pk: each.name for each in update.name_changes if each.player.pk in meanings}
    names = [typed.get(player.pk, player.name) for player in entry.players] if typed else None

    is_named = bool(update.first_players)
    if is_named:
        name_players(change, entry, _players(update.row, choices.known))
    update_entry(entry, change.by, players=names, meanings=meanings, answers=update.answers, **update.details)
    return bool(is_named or typed or update.details or update.answers)


@dataclass(frozen=True)
class Suggestion:
    """Known players who may be the person behind a name on the list.

    `is_plain` if just one known player has this very name.
    """

    spot: Spot
    name: str
    candidates: list[Player]
    is_plain: bool


def suggest_players(event: Event, names: Mapping[Spot, str]) -> list[Suggestion]:
    """Players from the organisation's other events who may be the people with these names. No made-up ones."""
    others = event.organisation.players.filter(erased=False).exclude(memberships__entry__event=event)
    if not event.simulated:
        others = others.exclude(memberships__entry__event__simulated=True)
    return suggest_among(others, names)


def suggest_among(players: Iterable[Player], names: Mapping[Spot, str]) -> list[Suggestion]:
    by_name: dict[str, list[Player]] = defaultdict(list)
    for player in players:
        by_name[player.name].append(player)
    matches = likely_matches(names.values(), by_name)
    suggestions, offered = [], set()
    for spot, name in names.items():
        if candidates := [player for known in matches.get(name, []) for player in by_name[known]]:
            exact = [player for player in candidates if name_key(player.name) == name_key(name)]
            is_plain = len(exact) == 1 and exact[0] is candidates[0] and exact[0].pk not in offered
            offered |= {player.pk for player in exact}
            suggestions.append(Suggestion(spot, name, candidates[:5], is_plain))
    return suggestions
