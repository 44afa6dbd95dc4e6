"""Making events with results only from a sheet of history, and removing them again."""

import datetime
from collections.abc import Sequence
from dataclasses import replace

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.domain.championships.championships import create_championship, lock, recount, update_championship
from tournaments.domain.championships.compute import update_season_standings
from tournaments.domain.changes import assign, changing, reload, transaction_in_turn
from tournaments.domain.clubs.given_results import (
    FROM_A_SHEET,
    NewResult,
    audited,
    change_results,
    result_of,
    store_results,
)
from tournaments.domain.clubs.history_plan import HistoryPlan, PlannedEvening, Wishes
from tournaments.domain.entries.members import forget_unused_players, players_of
from tournaments.domain.errors import Conflict
from tournaments.domain.events.lifecycle import create_event, delete_event
from tournaments.domain.events.presets import PRESETS
from tournaments.domain.players.players import changing_players
from tournaments.domain.standings.compute import update_standings
from tournaments.models import Championship, Event, Organisation
from tournaments.score_sheets import History


def import_history(
    organisation: Organisation, by: str, history: History, wishes: Wishes, previewed: str = ""
) -> tuple[Championship, HistoryPlan]:
    """Does all that the plan says, or nothing. With a preview's digest, it refuses if that is out of date."""
    with transaction_in_turn(), changing_players(organisation.pk):
        plan = HistoryPlan(organisation, history, wishes)
        if previewed not in ("", plan.digest):
            raise Conflict(_("The season or the players have changed since the preview. Please look again."), "stale")
        dates = _dates(plan)
        added = [_add(plan, each, dates[each.evening.column], by) for each in plan.added]
        for each in plan.evenings:
            if each.event:
                _bring_up_to_date(plan, each, each.event, by)
        season = _season(plan, added)
        # At once, because its standings are the next thing that the organiser sees.
        update_season_standings(season)
    return season, plan


def remove_history(championship: Championship, by: str) -> int:
    """Deletes its events with results only, and says how many. Those that also count elsewhere just leave it."""
    with transaction_in_turn():
        if not lock(championship):
            return 0
        events = list(championship.events.filter(results_only=True))
        championship.events.remove(*events)
        for event in Event.objects.filter(pk__in=[event.pk for event in events], championships=None):
            delete_event(event, by)
        recount(Championship.objects.filter(pk=championship.pk))
    return len(events)


def results_only_event(
    organisation: Organisation,
    by: str,
    name: str,
    date: datetime.date,
    results: Sequence[NewResult],
    **settings: object,
) -> Event:
    """Makes a finished event, in the archive. Its other settings are those of a usual evening of its kind."""
    usual = PRESETS["village" if len(results[0].players) == 2 else "club-evening"]
    event = create_event(
        organisation,
        by,
        name,
        date,
        replace(usual, tie_breaks=(), settings={}),
        results_only=True,
        places_only=results[0].result.points is None,
        finished_at=timezone.now(),
        archived=True,
        **settings,
    )
    with changing(event, by) as change:
        store_results(change, results)
        change.log(gettext_noop("Results read from a spreadsheet"), after={"count": len(results)})
    # At once, so that the season is counted one time and not after each evening.
    update_standings(event)
    return event


def _dates(plan: HistoryPlan) -> dict[int, datetime.date]:
    """An evening without a day takes that of the one before it, and so keeps its place in the season."""
    known = [each.event.date if each.event and not each.new_date else each.date for each in plan.evenings]
    date = next(filter(None, known), timezone.localdate())
    return {each.evening.column: (date := own or date) for each, own in zip(plan.evenings, known, strict=True)}


def _digests(plan: HistoryPlan, planned: PlannedEvening) -> dict[str, object]:
    column = planned.evening.column
    return {"sheet_heading": plan.earlier.headings[column], "sheet_results": plan.earlier.digests[column]}


def _add(plan: HistoryPlan, planned: PlannedEvening, date: datetime.date, by: str) -> Event:
    results = [NewResult(plan.players_of(who), result, who.names) for who, result in planned.evening.results.items()]
    settings = {"undated": planned.date is None, **_digests(plan, planned)}
    return results_only_event(plan.organisation, by, planned.name, date, results, **settings)


def _bring_up_to_date(plan: HistoryPlan, planned: PlannedEvening, event: Event, by: str) -> None:
    if all(getattr(event, name) == digest for name, digest in _digests(plan, planned).items()):
        return
    with changing(event, by) as change:
        assign(event, _digests(plan, planned))
        if planned.new_date:
            change.log(
                gettext_noop("Settings changed"), before={"date": event.known_date}, after={"date": planned.date}
            )
            assign(event, {"date": planned.new_date, "undated": False})
        if planned.differences:
            assign(event, {"places_only": plan.places_only})
            gone = list(players_of(Q(entry__in=[each.entry for each in planned.differences if not each.who])))
            change_results(change, {each.entry: each.new for each in planned.differences if each.entry}, FROM_A_SHEET)
            arriving = [(each.who, each.new) for each in planned.differences if not each.entry]
            results = [NewResult(plan.players_of(who), new, who.names) for who, new in arriving if who and new]
            for entry in store_results(change, results):
                change.log(FROM_A_SHEET, entry, after={"name": entry.name, **audited(result_of(entry))})
            in_the_sheet = {player.pk for player in plan.players.values()}
            forget_unused_players([player for player in gone if player not in in_the_sheet])
    update_standings(event)


def _season(plan: HistoryPlan, added: Sequence[Event]) -> Championship:
    if plan.season:
        if added and lock(plan.season):
            update_championship(plan.season, [*plan.season.events.all(), *added])
        reload(plan.season)
        return plan.season
    return create_championship(
        plan.organisation,
        [*plan.events, *added],
        name=plan.season_name,
        public=plan.wishes.public,
        is_over=plan.wishes.is_over,
        competitors=Championship.Competitors.PAIRS if plan.history.pairs else Championship.Competitors.PLAYERS,
        method=Championship.Method.PLACE if plan.places_only else Championship.Method.POINTS,
    )
