"""The results of an event that has results only: reading, adding, correcting and removing them."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from django.db.models import Max, Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments import limits
from tournaments.domain.changes import Change, changing, remove
from tournaments.domain.entries.entries import DELETED
from tournaments.domain.entries.line_up import refuse_own_partner
from tournaments.domain.entries.members import (
    as_player,
    check_newcomers,
    forget_unused_players,
    joined_names,
    players_of,
)
from tournaments.domain.errors import BadInput, Conflict, changed_meanwhile
from tournaments.models import Entry, Event, Member, Player
from tournaments.score_sheets import Result

ADDED = gettext_noop("Entry added")
CORRECTED = gettext_noop("Result corrected")
FROM_A_SHEET = gettext_noop("Result changed by a later copy of the spreadsheet")


class NewResult(NamedTuple):
    """`listed_as` has the players' names in the spreadsheet, if they come from one."""

    players: Sequence[Player]
    result: Result
    listed_as: Sequence[str] = ("", "")


def result_of(entry: Entry) -> Result:
    return Result(entry.given_points, entry.given_place)


def has_places(event: Event) -> bool:
    """Whether its places were given. Otherwise they follow from the points."""
    return event.places_only or event.entries.filter(given_place__isnull=False).exists()


def add_result(event: Event, by: str, players: Sequence[str | Player], result: Result) -> Entry:
    """Adds somebody who was left out. A player given by name is a new person."""
    refuse_own_partner(players)
    with changing(event, by) as change:
        _check(event, [result])
        check_newcomers(event, players)
        if event.entries.count() >= limits.ENTRIES:
            raise BadInput(_("An event holds at most %(most)s entries.") % {"most": limits.ENTRIES})
        people = [as_player(event, player) for player in players]
        [entry] = store_results(change, [NewResult(people, result)])
        change.log(ADDED, entry, after={"name": entry.name, **audited(result)})
    return entry


def correct_results(event: Event, by: str, results: Mapping[int, Result | None]) -> None:
    """Changes the results of the entries with these numbers. None removes the entry: it was absent."""
    with changing(event, by) as change:
        _check(event, [result for result in results.values() if result])
        entries = list(event.entries.filter(number__in=results))
        if len(entries) < len(results):
            raise changed_meanwhile()
        players = list(players_of(Q(entry__in=[entry for entry in entries if results[entry.number] is None])))
        change_results(change, {entry: results[entry.number] for entry in entries})
        if not event.entries.exists():
            raise BadInput(_("That would leave no result. Delete the event instead, under Settings."))
        forget_unused_players(players)


def change_results(change: Change, results: Mapping[Entry, Result | None], action: str = "") -> None:
    """None removes the entry. `action` is the audit trail's phrase, if they are not changed by hand."""
    for entry, result in results.items():
        before = result_of(entry)
        if result is None:
            change.log(action or DELETED, entry, before={"name": entry.name, **audited(before)})
            change.recount()
        elif result != before:
            entry.given_points, entry.given_place = result
            entry.save(update_fields=["given_points", "given_place"])
            change.log(action or CORRECTED, entry, before=audited(before), after=audited(result))
            change.recount()
    remove(Entry.objects.filter(pk__in=[entry.pk for entry, result in results.items() if result is None]))


def store_results(change: Change, results: Sequence[NewResult]) -> list[Entry]:
    """Saves any number of entries, and those of their players who are new, in a few queries."""
    event = change.event
    # A page that is still open may have the number of an entry that is gone.
    highest = max(
        event.entries.aggregate(highest=Max("number", default=0))["highest"],
        event.audit.aggregate(highest=Max("entry_number", default=0))["highest"],
    )
    Player.objects.bulk_create({id(each): each for new in results for each in new.players if not each.pk}.values(), 500)
    entries = [
        Entry(
            event=event,
            number=number,
            name=joined_names(new.players),
            given_points=new.result.points,
            given_place=new.result.place,
        )
        for number, new in enumerate(results, highest + 1)
    ]
    Entry.objects.bulk_create(entries, 500)
    members = (
        Member(
            entry=entry, player=player, position=position, listed_as="" if player.erased else new.listed_as[position]
        )
        for entry, new in zip(entries, results, strict=True)
        for position, player in enumerate(new.players)
    )
    Member.objects.bulk_create(members, 500)
    change.recount()
    return entries


def _check(event: Event, results: Collection[Result]) -> None:
    if not event.results_only:
        raise Conflict(_("This event is played in Keezen. Its results are entered at the score desk."), "has-rounds")
    with_places = has_places(event)
    for result in results:
        if (result.points is None) != event.places_only or (result.place is None) == with_places:
            if event.places_only:
                raise BadInput(_("A result of this event is a place, without points."))
            if with_places:
                raise BadInput(_("A result of this event has both a place and points."))
            raise BadInput(_("A result of this event has points only. The places follow from those."))


def audited(result: Result | None) -> dict[str, object]:
    """As the audit trail has it. An absence has no figures."""
    if result is None:
        return {}
    figures = {"points": None if result.points is None else float(result.points), "given_place": result.place}
    return {name: figure for name, figure in figures.items() if figure is not None}
