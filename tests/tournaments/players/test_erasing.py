import pytest
from django.apps import apps

from tests.helpers import BY, points, slip, start_round
from tests.tournaments.club import totals
from tournaments.domain.entries.attendance import substitute
from tournaments.domain.entries.entries import NewEntry, add_entry, delete_entry, update_entry
from tournaments.domain.players.erasing import NameEraser, erase_player
from tournaments.domain.players.merging import merge_players
from tournaments.domain.players.players import find_players, rename_player
from tournaments.domain.results.phone_reports import submit_report
from tournaments.domain.standings.adjustments import adjust
from tournaments.models import Player

hooked = []


def note_name(player):
    hooked.append(player.name)


def fail(player):
    raise OSError


def whole_database():
    return "\n".join(
        f"{model.__name__} {row}" for model in apps.get_models() for row in model._default_manager.values()
    )


def test_an_erased_name_is_nowhere_in_the_database_and_the_games_stay(club, signed_in):
    zoe = club["Zoe Quackernaat"]
    first = club.evening({"Zoe Quackernaat+Bo": 30, "Cas+Dirk": 20})
    second = club.evening({"Z. Quackernaat+Cas": 5, "Bo+Dirk": 20})
    season = club.season(first, second)
    merge_players(zoe, club["Z. Quackernaat"], BY)
    rename_player(zoe, BY, "Zoë Quackernaet")

    live = club.event("Live")
    entry = add_entry(live, BY, NewEntry([zoe, "Els"], "Zoë Quackernaet & co", email="quack@example.org", phone="0655"))
    add_entry(live, BY, NewEntry(["Fem", "Gijs"]))
    table = start_round(live).tables.get()
    submit_report(table, str(entry), slip(table, 9, 8), entry)
    adjust(entry, BY, 1, "ZOË QUACKERNAET came late", points=-1)
    live.announcements.create(text="Zoë Quackernaet to the desk")
    left = club.event("Left again")
    delete_entry(add_entry(left, BY, NewEntry([zoe, "Han"])), BY)

    assert "quack" in whole_database().lower()
    signed_in.post(f"/players/{zoe.pk}/erase/")
    assert [line for line in whole_database().splitlines() if "quack" in line.lower()] == []
    entry.refresh_from_db()
    assert (entry.name, entry.phone, first.entries.first().name) == ("Anonymous & co", "", "Anonymous & Bo")
    assert (points(first), totals(season)["Anonymous"]) == ({1: 30, 2: 20}, 35)
    assert first.audit.first().action == "Player erased"
    assert zoe not in find_players(club.organisation)


def test_namesakes_and_longer_names_keep_theirs(club):
    event = club.event("Cup")
    for pair in (["Jan", "Jan Smit"], ["Jan#2", "Janneke"]):
        add_entry(event, BY, NewEntry([club[label] for label in pair]))
    erase_player(club["Jan"], BY)
    added = event.audit.filter(action="Entry added").order_by("pk")
    expected = ["Anonymous & Jan Smit", "Jan & Janneke"]
    assert [each.after["name"] for each in added] == [entry.name for entry in event.entries.all()] == expected


def test_erasing_a_substitute_leaves_the_teams_contact_details(club):
    entry = club.evening({"Ada+Bo": 30, "Cas+Dirk": 20}, finish=False).entries.first()
    update_entry(entry, BY, email="ada@example.org")
    substitute(entry, BY, 0, club["Quirijn"], 1)
    erase_player(club["Quirijn"], BY)
    entry.refresh_from_db()
    assert entry.email == "ada@example.org"
    assert "Quirijn" not in whole_database()


def test_hooks_get_the_name_first_and_a_failing_one_leaves_all_as_it_was(club, settings):
    settings.ERASE_HOOKS = [f"{__name__}.note_name", f"{__name__}.fail"]
    with pytest.raises(OSError):
        erase_player(club["Ada"], BY)
    assert (hooked, Player.objects.get().erased) == (["Ada"], False)


def test_a_name_is_text_and_never_a_pattern_or_a_code():
    eraser = NameEraser(["Won", "A. (B*"], [], r"\1")
    assert eraser.erased({"ended": "won", "by": ["Won", "A. (B*", "Ax (B", 3]}) == {
        "ended": "won",
        "by": [r"\1", r"\1", "Ax (B", 3],
    }
