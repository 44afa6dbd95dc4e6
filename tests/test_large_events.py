"""No page, API read or action may ask more of the database as the field grows."""

import sqlite3
from contextlib import contextmanager
from typing import NamedTuple

import pytest
from django.core.cache import cache
from django.db import connection, transaction
from django.db.models import F, Value

from benchmarks.field import fill_in_results
from referee.domain.cases.calls import call_referee
from referee.domain.conduct.notes import note_offence
from referee.domain.logs.logs import upload_log
from referee.domain.logs.setting_aside import set_aside
from referee.domain.logs.verification import verify_event
from referee.domain.logs.watching import feature_table
from tests.helpers import BY, enter, make_event, start_round
from tests.pdfs import text_of
from tests.referee.cases.tables import MISCOUNT, dispute, rule
from tests.routes import World, all_routes
from tests.test_every_route import ask, client_for
from tests.tournaments.photos.pictures import photograph
from tests.tournaments.transfer.files import file_of, upload
from tournaments.domain.championships.championships import update_championship
from tournaments.domain.entries.attendance import substitute
from tournaments.domain.events.lifecycle import delete_event, finish_event
from tournaments.models import Championship, Entry, Event, Member, Player, Substitution, lookups
from tournaments.permissions import Actor

SMALL, LARGE = 8, 12
# These are slow to build, and read no event.
API_DESCRIPTIONS = ("api/v1/", "api/v1/schema/")
# What else a route is asked with, by the end of its pattern.
QUERIES = {
    "certificates/": ["everyone"],
    "certificates.pdf": ["everyone=true"],
    "qualifiers/": ["places=500&final=final", "places=500&final=final&each_event=true"],
    "check-in/": ["q=Team", "show=unpaid"],
    "paper/tables/<number>/": ["order=name"],
    "entries/": ["q=Team"],
    "players/": ["q=Player"],
}


class Cost(NamedTuple):
    queries: int
    most_parameters: int


@contextmanager
def measured(costs, name):
    """PostgreSQL gets its values inside the SQL, so there only the queries are counted."""
    sizes = []

    def measure(execute, sql, parameters, many, context):
        is_limited = connection.vendor == "sqlite" and not sql.startswith("INSERT")
        sizes.append(len(parameters or ()) if is_limited else 0)
        return execute(sql, parameters, many, context)

    cache.clear()
    with connection.execute_wrapper(measure):
        yield
    costs[name] = Cost(len(sizes), max(sizes, default=0))


def crowd(world):
    """Gives every further team and table one of each thing that a page may list."""
    event = world.event
    for entry in event.entries.filter(number__gt=4):
        substitute(entry, BY, 0, f"Substitute {entry.number}", 1)
        entry.absences.create(round_number=9)
        entry.adjustments.create(round_number=1, points=-1, reason="Late")
        sign_up = event.sign_ups.create(state="entered", entry=entry, email="team@example.org", language="nl")
        event.mails.create(sign_up=sign_up, entry=entry, state="failed", fault="address")
        event.mails.create(mailing=event.mailings.get(), sign_up=sign_up, state="sent")
        event.sign_ups.create(state="single", players=[f"Single {entry.number}"], language="nl")
        event.organisation.players.create(name=entry.players[0].name)
    for table in world.table.round.tables.filter(number__gt=2):
        upload_log(table, BY, "A K start\n")
        set_aside(table, Actor(BY, "referee"), "Misplaced", expected=None)
        upload_log(table, BY, MISCOUNT)
        feature_table(table, BY, True)
        enter(table, 8, 2)
        rule(dispute(table), "deduct", entry=table.sides[0].entries[0].number, points=1)
        dispute(table, "And again.")
        call_referee(table, BY)
        photograph(table)
        note_offence(table, BY, table.sides[0].entries[0].number, 1, "hesitating")
        other = make_event(event.organisation.accounts.first(), 2, name=f"Evening {table.number}")
        Championship.objects.get(slug="season").events.add(other)
        event.organisation.championships.create(slug=other.slug, name=other.name).events.add(other)
        event.staff.create(name=f"Volunteer {table.number}", role="desk")


def walk(world, clients, costs, moment, below=""):
    for route in all_routes():
        if "get" in route.methods and route.pattern.startswith(below) and route.pattern not in API_DESCRIPTIONS:
            more = [query for end, queries in QUERIES.items() if route.pattern.endswith(end) for query in queries]
            for query in ["", *more]:
                with measured(costs, f"{route.pattern}?{query} {moment}"):
                    response, _text = ask(clients, route, "get", f"{world.path(route)}?{query}")
                assert response.status_code < 500, route.pattern
                assert response.status_code == 200 or not query or moment != "once finished", route.pattern


def costs_with(organiser, teams):
    costs = {}
    empty = transaction.savepoint()  # inside `atomic` no task would run
    world, clients = World(organiser, teams), client_for(organiser)
    event = world.event
    Event.objects.filter(pk=make_event(organiser, 0, name="Final").pk).update(slug="final")
    crowd(world)
    walk(world, clients, costs, "during play")
    walk(world, client_for(), costs, "for a visitor", below="api/")  # public pages are the same for everybody
    Event.objects.filter(pk=event.pk).update(finished_at=event.registration_opens)
    update_championship(Championship.objects.get(slug="season"), name="Counted")
    walk(world, clients, costs, "once finished")
    transaction.savepoint_rollback(empty)
    return costs


def test_no_page_or_api_read_asks_more_of_the_database_for_a_larger_field(organiser, monkeypatch):
    """A query for each row shows as more queries, and a chain of ORs as more parameters. See docs/development.md."""
    monkeypatch.setattr(lookups, "LONGEST_PLAIN_LIST", 1)
    small, large = costs_with(organiser, SMALL), costs_with(organiser, LARGE)
    grown = [
        f"{name}: {small[name]} became {cost}"
        for name, cost in large.items()
        if cost.queries > small[name].queries or cost.most_parameters > small[name].most_parameters
    ]
    assert not grown, "\n".join(grown)


@pytest.fixture
def low_limits(database):
    """Lets 520 teams meet the limits that SQLite has for thousands. Django's own batches take 999 parameters."""
    limits = {sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER: 1_000, sqlite3.SQLITE_LIMIT_EXPR_DEPTH: 100}
    if connection.vendor != "sqlite":
        limits = {}
    before = {name: connection.connection.setlimit(name, value) for name, value in limits.items()}
    yield
    for name, value in before.items():
        connection.connection.setlimit(name, value)


def test_a_large_event_is_played_printed_sent_on_moved_and_deleted(organiser, signed_in, api, low_limits):
    event = make_event(organiser, 520, adapt={"stages": [{"format": "random", "rounds": 1}]})
    final = make_event(organiser, 0, name="Final")
    members = list(Member.objects.all())
    stand_ins = Player.objects.bulk_create(
        Player(organisation=organiser.organisation, name=f"Substitute {member.pk}") for member in members
    )
    Substitution.objects.bulk_create(
        Substitution(member=member, player=player, first_round=1)
        for member, player in zip(members, stand_ins, strict=True)
    )
    fill_in_results(start_round(event))
    verify_event(event, BY)
    finish_event(event, BY)
    for page in ("slips/1.pdf", "cards.pdf", "certificates.pdf?everyone"):
        assert stand_ins[-1].name in text_of(signed_in.get(f"/manage/{event.slug}/paper/{page}"))

    sent = api.post(f"/api/v1/events/{event.slug}/qualifiers/", {"places": 520, "final": final.slug})
    assert len(sent.json()["added"]) == 520
    event = upload(organiser, file_of(event), replace=True)
    assert Substitution.objects.count() == 1_040
    delete_event(final, BY)
    assert (Entry.objects.count(), Player.objects.count()) == (520, 2_080)


def test_a_long_list_finds_the_same_rows_as_a_short_one(event, low_limits):
    filler, entries = range(1_000, 3_000), event.entries
    first = entries.get(number=1)
    assert list(entries.filter(number__in=[1, None, *filler])) == [first]
    assert entries.exclude(number__in=[1, *filler]).count() == 7
    assert list(entries.filter(name__in=["Team 1", 'é"\\', *map(str, filler)])) == [first]
    assert Member.objects.filter(entry__in=[first, *(Entry(pk=-pk) for pk in filler)]).count() == 2
    assert entries.filter(number__in=[F("number") + Value(0), *filler[:200]]).count() == 8
