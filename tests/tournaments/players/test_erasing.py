import pytest
from django.apps import apps
from django.core.cache import caches
from django.urls import reverse
from django.utils import translation

from tests.helpers import BY, make_event, make_organiser, points, slip, start_round
from tests.referee.logs.games import upload
from tests.tournaments.club import totals
from tests.tournaments.pages import url
from tournaments.domain.entries.attendance import substitute
from tournaments.domain.entries.entries import NewEntry, add_entry, delete_entry, update_entry
from tournaments.domain.erasure.names import NameEraser
from tournaments.domain.events.settings import update_event
from tournaments.domain.players.erasing import erase_player
from tournaments.domain.players.merging import merge_players
from tournaments.domain.players.players import find_players, rename_player
from tournaments.domain.results.phone_reports import submit_report
from tournaments.domain.standings.adjustments import adjust
from tournaments.models import Event, Player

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
    assert (entry.name, entry.phone, first.entries.first().name) == ("… & co", "", "Anonymous & Bo")
    assert (points(first), totals(season)["Anonymous"]) == ({1: 30, 2: 20}, 35)
    assert first.audit.first().action == "Player erased"
    assert zoe not in find_players(club.organisation)


def test_namesakes_and_longer_names_keep_theirs(club):
    event = club.event("Cup")
    for pair in (["Jan", "Jan Smit"], ["Jan#2", "Janneke"]):
        add_entry(event, BY, NewEntry([club[label] for label in pair]))
    erase_player(club["Jan"], BY)
    added = event.audit.filter(action="Entry added").order_by("pk")
    assert [each.after["name"] for each in added] == ["… & Jan Smit", "Jan & Janneke"]
    assert [entry.name for entry in event.entries.all()] == ["Anonymous & Jan Smit", "Jan & Janneke"]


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


def test_a_name_is_text_and_never_a_pattern_a_code_or_a_common_word():
    eraser = NameEraser(["Won", "A. (B*", "Zoë Bos"])
    assert eraser.erased({"ended": "Won", "by": ["Won", "we won", "A. (B*", "Ax (B", "zoe\nbos", 3]}) == {
        "ended": "Won",
        "by": ["…", "we won", "…", "Ax (B", "…", 3],
    }


def test_a_name_goes_from_the_texts_of_all_the_organisations_events_and_of_no_other(club):
    club.evening({"Zoe Quackernaat+Bo": 30, "Cas+Dirk": 20})
    events = [club.event("Next"), make_event(make_organiser("Bram"), entries=0)]
    for event in events:
        update_event(event, BY, information="Zoe Quackernaat won last year")
        event.announcements.create(text="Happy birthday, Zoe Quackernaat")
    erase_player(club["Zoe Quackernaat"], BY)
    assert [(Event.objects.get(pk=event.pk).information, event.announcements.get().text) for event in events] == [
        ("… won last year", "Happy birthday, …"),
        ("Zoe Quackernaat won last year", "Happy birthday, Zoe Quackernaat"),
    ]


def test_a_log_loses_the_spelling_from_before_a_merge(club):
    event = club.evening({"Z. Quackernaat+Bo": 30, "Cas+Dirk": 20}, finish=False)
    upload(event.current_round.tables.get(), '[Note "for Z. Quackernaat"]\nA K start # Z. Quackernaat at last')
    merge_players(club["Zoe Kwakernaat"], club["Z. Quackernaat"], BY)
    erase_player(club["Zoe Kwakernaat"], BY)
    assert "Quack" not in whole_database()


def test_phones_and_cached_pages_do_not_keep_the_name(club, client):
    zoe = club["Zoe Quackernaat"]
    event = club.evening({"Ada+Bo": 30, "Cas+Dirk": 20}, finish=False)
    event.announcements.create(text="Zoe Quackernaat left her coat")
    addresses = [url("event", event), reverse("team-now", args=[event.entries.first().code])]
    client.get(addresses[1])
    before = [client.get(address) for address in addresses]
    erase_player(zoe, BY)
    for address, old in zip(addresses, before, strict=True):
        new = client.get(address, headers={"If-None-Match": old["ETag"]})
        assert ("Quackernaat" in old.text, new.status_code, "… left her coat" in new.text) == (True, 200, True)


@pytest.mark.parametrize("erased_in", ["en", "nl"])
@pytest.mark.parametrize(("read_in", "word"), [("en", "Anonymous"), ("nl", "Anoniem")])
def test_an_erased_player_is_called_so_in_the_readers_language(club, signed_in, erased_in, read_in, word):
    event = club.evening({"Ada+Bo": 30, "Cas+Dirk": 20})
    with translation.override(erased_in):
        erase_player(club["Ada"], BY)
        rename_player(club["Bo"], BY, "Bob")
    language = {"Accept-Language": read_in}
    for page in (url("standings", event), url("public-entry", event, 1), url("entries", event)):
        assert f"{word} &amp; Bob" in signed_in.get(page, headers=language).text
    assert signed_in.get(f"/api/v1/events/{event.slug}/entries/", headers=language).json()[0]["players"][0] == word


def test_erasing_drops_the_answers_to_forms(club):
    caches["sent_forms"].set("form", "Ada has number 3.")
    erase_player(club["Ada"], BY)
    assert caches["sent_forms"].get("form") is None


def test_somebody_without_a_record_is_erased_by_name(club, signed_in, api):
    delete_entry(add_entry(club.event("Cup"), BY, NewEntry(["Zoe Quackernaat", "Han Zwiers"])), BY)
    assert api.post("/api/v1/players/erase/", {"name": club["Ada"].name}).status_code == 409
    assert api.post("/api/v1/players/erase/", {"name": "Han Zwiers"}).status_code == 204
    signed_in.post(reverse("erase-name"), {"name": "zoe quackernaat"})
    assert ("Quack" in whole_database(), "Zwiers" in whole_database(), Player.objects.count()) == (False, False, 1)
