import re

import pytest
from django.urls import reverse

from tests.helpers import BY, enter, make_event
from tournaments.domain.championships.finals import best_of, send_qualifiers
from tournaments.domain.entries.attendance import set_withdrawn
from tournaments.domain.entries.entries import update_entry
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.events.lifecycle import finish_event
from tournaments.domain.players.erasing import erase_player
from tournaments.models import Player

TIED = {"Ada+Bo": 40, "Cas+Dirk": 20, "Els+Fem": 20, "Gijs+Han": 10}


def names(final):
    return [entry.name for entry in final.entries.all()]


def test_the_best_go_to_the_final_as_the_same_players_and_twice_adds_nothing(club):
    event, final = club.evening({"Ada+Bo": 10, "Cas+Dirk": 40, "Els+Fem": 30, "Gijs+Han": 20}), club.event("Final")
    update_entry(event.entries.get(number=2), BY, name="De Keezers", email="cas@example.org", paid=True)
    assert len(send_qualifiers(final, BY, best_of(event, 2)).added) == 2
    assert send_qualifiers(final, BY, best_of(event, 2)).added == []
    first = final.entries.first()
    assert names(final) == ["De Keezers", "Els & Fem"]
    assert (first.players, first.email, first.paid) == ([club["Cas"], club["Dirk"]], "cas@example.org", False)
    assert (Player.objects.count(), final.audit.filter(action="Qualifiers added").count()) == (8, 1)


def test_a_tie_at_the_cut_is_put_to_the_organiser_and_stays_settled(club):
    event, final = club.evening(TIED), club.event("Final")
    for chosen in ([], ["evening-1:2", "evening-1:3"], ["evening-1:4"]):
        with pytest.raises(Conflict, match="Cas & Dirk, Els & Fem are level"):
            send_qualifiers(final, BY, best_of(event, 2), chosen)
    assert names(final) == []
    send_qualifiers(final, BY, best_of(event, 2), ["evening-1:3"])
    send_qualifiers(final, BY, best_of(event, 2))
    assert names(final) == ["Ada & Bo", "Els & Fem"]


def test_a_withdrawn_entry_gives_its_place_to_the_next_and_an_unfinished_event_sends_nobody(club):
    event, final = club.evening(TIED, finish=False), club.event("Final")
    set_withdrawn(event.entries.first(), BY)
    with pytest.raises(Conflict, match="Finish Evening 1 first"):
        best_of(event, 2)
    finish_event(event, BY)
    event.refresh_from_db()
    send_qualifiers(final, BY, best_of(event, 2))
    assert names(final) == ["Cas & Dirk", "Els & Fem"]


def test_each_event_of_a_championship_sends_its_best_and_nobody_enters_twice(club):
    winners = ["Ada+Bo", "Cas+Dirk", "Ada+Els", "Fem+Gijs"]
    season = club.season(*(club.evening({team: 30, "Yara+Zeno": 20}) for team in winners))
    erase_player(club["Fem"], BY)
    final = club.event("Final")
    sent = send_qualifiers(final, BY, best_of(season, 1, each_event=True))
    assert names(final) == ["Ada & Bo", "Cas & Dirk"]
    assert sent.passed_over == [
        "Ada & Els: Ada is already in the final with another partner.",
        "Anonymous & Gijs: an erased player cannot enter.",
    ]


def test_a_championship_of_players_fills_a_final_for_individuals_only(club):
    first, second = club.evening({"Ada+Bo": 30, "Cas+Dirk": 20}), club.evening({"Ada+Cas": 30, "Bo+Els": 25})
    season = club.season(first, second, min_attendance=2)
    with pytest.raises(BadInput, match="takes pairs"):
        send_qualifiers(club.event("Pairs"), BY, best_of(season, 2))
    final = club.event("Final", "dog-qualifier")
    send_qualifiers(final, BY, best_of(season, 4))
    assert names(final) == ["Ada", "Bo", "Cas"]


def test_a_pair_enters_a_final_for_individuals_as_two(club):
    final = club.event("Final", "dog-qualifier")
    send_qualifiers(final, BY, best_of(club.evening(TIED), 1))
    assert names(final) == ["Ada", "Bo"]


def test_the_page_shows_the_tie_and_then_sends(club, signed_in):
    event, final = club.evening(TIED), club.event("Final")
    address, form = f"/manage/{event.slug}/qualifiers/", {"places": 2, "final": final.slug}
    assert "Tick the one who goes through" in signed_in.get(address, form).text
    assert "Choose exactly 1 of them" in signed_in.post(address, form).text
    assert names(final) == []
    assert signed_in.post(address, form | {"chosen": "evening-1:2"}).status_code == 302
    assert names(final) == ["Ada & Bo", "Cas & Dirk"]


@pytest.mark.parametrize(("each_event", "expected"), [(False, ["Cas & Dirk"]), (True, ["Ada & Bo", "Cas & Dirk"])])
def test_the_championships_page_sends_what_it_showed(club, signed_in, each_event, expected):
    evenings = [club.evening({"Ada+Bo": 30, "Cas+Dirk": 20}), club.evening({"Ada+Bo": 5, "Cas+Dirk": 40})]
    address, final = f"/championships/{club.season(*evenings, competitors='pairs').pk}/qualifiers/", club.event("Final")
    shown = signed_in.get(address, {"places": 1, "final": "final"} | ({"each_event": "on"} if each_event else {}))
    hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', shown.text))
    signed_in.post(address, hidden)
    assert names(final) == expected


def test_the_api_names_the_tie_and_then_sends(club, api):
    club.season(club.evening(TIED), competitors="pairs")
    club.event("Final")
    address, body = "/api/v1/championships/winter/qualifiers/", {"places": 2, "final": "final"}
    refused = api.post(address, body)
    assert (refused.status_code, refused.json()["code"]) == (409, "tie-at-cut")
    [selection] = api.get(address, {"places": 2}).json()
    assert api.post(address, body | {"chosen": [selection["level"][1]["key"]]}).json()["added"] == [1, 2]
    assert api.post("/api/v1/events/evening-1/qualifiers/", body).json()["added"] == []


def test_an_example_is_not_offered_as_the_final_of_a_real_event(club, organiser, signed_in):
    event, final = club.evening(TIED), club.event("Final")
    make_event(organiser, simulated=True)
    assert list(signed_in.get(reverse("send-qualifiers", args=[event.slug])).context["form"].finals) == [final]


def preview_and_send(client, source_url, final, places):
    """Gives the preview's text, and the page after its form is sent."""
    asked = {"final": final.slug, "places": places}
    preview = client.get(source_url, asked)
    return preview.text, client.post(source_url, asked | {"seen": preview.context["seen"]}, follow=True)


def test_another_choice_at_a_tie_never_overfills_the_final(club):
    event, final = club.evening(TIED), club.event("Final")
    send_qualifiers(final, BY, best_of(event, 2), ["evening-1:3"])
    with pytest.raises(Conflict, match="Els & Fem went through on this tie before"):
        send_qualifiers(final, BY, best_of(event, 2), ["evening-1:2"])
    assert names(final) == ["Ada & Bo", "Els & Fem"]
    set_withdrawn(final.entries.last(), BY)
    assert [entry.name for entry in send_qualifiers(final, BY, best_of(event, 2), ["evening-1:2"]).added] == [
        "Cas & Dirk"
    ]


def test_the_preview_names_an_erased_player_and_an_unfinished_evening_and_is_what_happens(club, signed_in):
    played = club.evening({"Ada+Bo": 40, "Cas+Dirk": 30, "Els+Fem": 20, "Gijs+Han": 10})
    season = club.season(played, club.evening(TIED, finish=False), competitors="pairs")
    erase_player(club["Cas"], BY)
    final = club.event("Final")
    preview, _page = preview_and_send(signed_in, f"/championships/{season.pk}/qualifiers/", final, 2)
    assert "an erased player cannot enter" in preview
    assert "not counted here: Evening 2." in preview
    assert (
        names(final)
        == re.findall(r"<div>(\w+ & \w+)</div>", preview.replace("&amp;", "&"))
        == ["Ada & Bo", "Els & Fem"]
    )


def test_nobody_is_sent_when_the_best_changed_after_the_preview(club, signed_in):
    event, final = club.evening({"Ada+Bo": 40, "Cas+Dirk": 30}), club.event("Final")
    address, asked = reverse("send-qualifiers", args=[event.slug]), {"final": final.slug, "places": 1}
    seen = signed_in.get(address, asked).context["seen"]
    enter(event.current_round.tables.get(), 30, 40, reason="Swapped", replaces=1)
    assert "nobody was sent" in signed_in.post(address, asked | {"seen": seen}).text
    assert names(final) == []
    preview_and_send(signed_in, address, final, 1)
    enter(event.current_round.tables.get(), 40, 30, reason="Right after all", replaces=2)
    assert "not among the best: Cas &amp; Dirk" in signed_in.get(address, asked).text
