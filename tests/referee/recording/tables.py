"""Made-up tables that are being recorded."""

from django.urls import reverse

from games import engine
from referee.domain.logs import logs
from referee.domain.recording.recording import find_link, give_link
from tests.helpers import BY, make_event, start_round


def unrecorded_table(organiser, rules=None):
    """The only table of an event under these rules."""
    rules = rules or engine.make_rules("keezen-club")
    adapt = {"rules": rules.preset, "seats": rules.seats, "options": rules.departures}
    event = make_event(organiser, len(rules.sides), adapt=adapt | {"players_per_entry": 2 if rules.teams else 1})
    assert event.rules == rules
    return start_round(event, [[[number] for number in range(1, len(rules.sides) + 1)]]).tables.get()


def entries_at(table):
    return [entry for side in table.sides for entry in side.entries]


def drawn_table(organiser, rules=None):
    """It has a link for a recorder, and no log yet."""
    table = unrecorded_table(organiser, rules)
    give_link(table, BY)
    return table


def recorded_table(organiser, rules=None, lines=(), dealer=None):
    table = drawn_table(organiser, rules)
    logs.start_log(table, BY, dealer=dealer or table.round.event.rules.turn_order[-1])
    if lines:
        add(table, *lines)
    return table


def add(table, *lines, **options):
    """As somebody else would."""
    logs.append_lines(table, BY, lines, expected=None, **options)


def logged(table):
    return [str(line) for line in logs.find_log(table).game().lines]


def address(table, route="record"):
    return reverse(route, args=[find_link(table).code])
