import re
from datetime import UTC, datetime

import pytest
from django.core.cache import cache
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.helpers import BY, draft_round, enter, make_event, play_round, start_round
from tournaments.domain.events.lifecycle import finish_event
from tournaments.domain.events.presets import PRESETS
from tournaments.domain.hall.announcements import announce
from tournaments.domain.hall.clock import start_clock
from tournaments.domain.hall.prize_giving import hold_standings, reveal_prize
from tournaments.domain.rounds.publishing import take_back_round
from tournaments.views.hall.projector import SCREENS

ALL_SCREENS = ["", *(f"{screen.name}/" for screen in SCREENS)]


def screen(event, name=""):
    return Client().get(f"/e/{event.slug}/screen/{name}").text


def panels(event, name=""):
    return re.findall(r'class="panel panel-([a-z]+)"', screen(event, name))


def words(html):
    return " ".join(re.sub(r"<[^>]*>", " ", html).split())


def test_the_automatic_screen_follows_an_event_from_the_door_to_the_prizes(organiser):
    event = make_event(organiser, 4, registration_opens=timezone.now())
    assert panels(event) == ["link"]
    round_ = start_round(event)
    assert panels(event) == ["tables"]
    first, second = round_.tables.with_details()
    enter(first, 8, 1)
    assert panels(event) == ["tables", "clock"]
    start_clock(round_, BY)
    assert panels(event) == ["clock"]
    assert "Still waiting for 1 table 2 " in words(screen(event))
    enter(second, 8, 2)
    announce(event, BY, "Soup is served")
    assert panels(event) == ["standings", "announcement"]
    hold_standings(event, BY)
    assert panels(event) == ["message", "announcement"]
    reveal_prize(event, BY, 0)
    assert panels(event) == ["prize"]


def test_a_finished_event_shows_its_prizes_and_final_standings(event):
    play_round(event)
    finish_event(event, BY)
    assert panels(event) == ["prizes", "standings"]
    assert "Final standings" in screen(event)


def test_everyone_finds_their_table_or_their_bye(organiser):
    event = make_event(organiser, 5)
    start_round(event, [[[4], [1]], [[5], [2]]])
    listed = "1 Team 1 table 1 2 Team 2 table 2 3 Team 3 Bye 4 Team 4 table 1 5 Team 5 table 2"
    assert listed in words(screen(event, "numbers/"))


def test_names_are_in_the_order_of_the_alphabet_whatever_their_case_or_accents(organiser):
    event = make_event(organiser, 4)
    for number, name in enumerate(["Zeven", "Één", "de Boer", "Fries"], 1):
        event.entries.filter(number=number).update(name=name)
    start_round(event)
    assert re.findall("Zeven|Één|de Boer|Fries", screen(event, "names/")) == ["de Boer", "Één", "Fries", "Zeven"]


def test_individuals_see_who_their_partner_is(organiser):
    event = make_event(organiser, 4, "club-evening")
    start_round(event, [[[1, 3], [2, 4]]])
    assert "1 Player 1 with 3 table 1 2 Player 2 with 4 table 1" in words(screen(event, "numbers/"))


def test_groups_have_their_own_standings_and_then_the_bracket_takes_over(organiser):
    event = make_event(organiser, 4, "dog-groups")
    play_round(event)
    assert re.findall("<h1>(.*)</h1>", screen(event, "standings/")) == ["Group A", "Group B"]
    start_round(event)
    assert panels(event, "standings/") == ["bracket"]
    assert "Winner of Semi-final 1" in screen(event, "standings/")


def test_a_knock_out_round_that_is_too_large_for_the_tree_is_listed(organiser):
    event = make_event(organiser, 16, "knock-out")
    play_round(event)
    assert panels(event, "standings/") == ["games"]
    assert screen(event, "standings/").count("✓") == 8
    start_round(event)
    assert panels(event, "standings/") == ["bracket"]


def test_a_draft_is_on_no_screen(event):
    play_round(event)
    draft_round(event)
    assert not any(re.search("[Rr]ound 2", screen(event, name)) for name in ALL_SCREENS)


def test_an_event_that_is_not_public_gets_a_nameless_screen_that_keeps_asking(event, signed_in):
    take_back_round(start_round(event), BY)
    answer = Client().get("/e/test-cup/screen/")
    assert answer.status_code == 404
    assert 'hx-get="/e/test-cup/screen/"' in answer.text
    assert event.name not in answer.text
    assert event.name in signed_in.get("/e/test-cup/screen/").text


def test_a_screen_is_answered_with_304_until_something_changes(event):
    round_ = start_round(event)
    tag = {"If-None-Match": Client().get("/e/test-cup/screen/")["ETag"]}
    assert Client().get("/e/test-cup/screen/", headers=tag).status_code == 304
    start_clock(round_, BY)
    assert Client().get("/e/test-cup/screen/", headers=tag).status_code == 200


def test_an_announcement_stays_text_and_has_the_events_own_time(event, signed_in, settings):
    settings.TIME_ZONE = "UTC"
    start_round(event)
    signed_in.post("/manage/test-cup/announcements/", {"text": "<b>Soup</b>\n is served"})
    event.announcements.update(at=datetime(2027, 3, 28, 1, 5, tzinfo=UTC))
    assert "&lt;b&gt;Soup&lt;/b&gt; is served 03:05" in words(screen(event, "announcements/"))
    signed_in.post(f"/manage/test-cup/announcements/{event.announcements.get().pk}/remove/")
    assert "Soup" not in screen(event, "announcements/")


def test_a_refused_announcement_is_not_lost_and_a_double_tap_makes_one(event, signed_in):
    for number in [1, *range(1, 21)]:
        announce(event, BY, f"Message {number}")
    assert event.announcements.count() == 20
    page = signed_in.post("/manage/test-cup/announcements/", {"text": "One too many"}).text
    assert "Remove one first" in page
    assert "One too many" in page


@pytest.mark.parametrize("preset", PRESETS)
def test_every_screen_and_printout_works_for_every_kind_of_event(organiser, signed_in, preset):
    event = make_event(organiser, 9, preset)
    play_round(event)
    start_round(event)
    printouts = ("", "slips.pdf", "slips/2.pdf", "tables/2.pdf", "tables/2.pdf?order=name", "standings.pdf")
    printouts += ("certificates.pdf", "cards.pdf", "move-log.pdf")
    paths = [f"/e/test-cup/screen/{name}" for name in ALL_SCREENS]
    paths += [f"/manage/test-cup/paper/{name}" for name in printouts]
    assert [path for path in paths if signed_in.get(path).status_code != 200] == []


def test_screens_and_printouts_cost_as_many_queries_for_40_teams_as_for_6(organiser, signed_in):
    def queries(entries):
        event = make_event(organiser, entries, name=f"Cup {entries}")
        play_round(event)
        start_round(event)
        cache.clear()
        printouts = ("slips/2/", "cards/", "tables/2/", "tables/2/?order=name", "standings/", "certificates/?everyone")
        with CaptureQueriesContext(connection) as captured:
            for name in ALL_SCREENS:
                screen(event, name)
            for name in printouts:
                signed_in.get(f"/manage/{event.slug}/paper/{name}")
        return len(captured)

    assert queries(40) == queries(6)
