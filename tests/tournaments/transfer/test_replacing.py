"""Replacing an event by a file loses nothing in silence, and undoes nothing that was done for good."""

import errno
from unittest.mock import Mock

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from referee.domain.recording.recording import give_link
from referee.models import RecorderLink
from tests.helpers import BY, make_event, make_organiser, play_round, points, slip, start_round
from tests.tournaments.api import BASE
from tests.tournaments.club import totals
from tests.tournaments.pages import url
from tests.tournaments.people import sign_up
from tests.tournaments.transfer.files import file_of, upload, with_first_row
from tournaments.domain.accounts import staff
from tournaments.domain.entries.entries import delete_entry, update_entry
from tournaments.domain.errors import BadInput
from tournaments.domain.events.lifecycle import delete_event, finish_event
from tournaments.domain.hall.check_in import replace_link
from tournaments.domain.players.erasing import erase_player
from tournaments.domain.players.merging import merge_players
from tournaments.domain.players.players import rename_player
from tournaments.domain.registration.contact_details import erase_contact_details
from tournaments.domain.results.phone_reports import submit_report
from tournaments.models import Entry, Player, Report
from tournaments.transfer.kept import replaced_versions


def sent(data, **fields):
    return {"file": SimpleUploadedFile("cup.keezen", data), **fields}


def confirm(client, page):
    answer = {"held": page.context["held"], "state": page.context["comparison"].state}
    return client.post(page.request["PATH_INFO"], answer, follow=True)


def told(organiser, data):
    notes = []
    upload(organiser, data, replace=True, tell=notes.append)
    return " ".join(notes)


def first_names(*events):
    return [event.entries.first().name for event in events]


def test_the_page_compares_an_older_file_first_and_the_replaced_event_can_be_brought_back(signed_in, event):
    prepared = file_of(event)
    play_round(event)
    played = points(event)

    page = signed_in.post(reverse("event-upload"), sent(prepared, replace="on"))
    assert all(text in page.text for text in ("The file is older", "4 results would be lost", "Round published"))
    assert points(event) == played
    confirm(signed_in, page)
    assert not event.rounds.exists()

    [version] = signed_in.get(url("event-versions", event)).context["versions"]
    confirm(signed_in, signed_in.get(url("bring-back", event, version.id)))
    assert points(event) == played


def test_an_event_that_changed_after_the_comparison_is_compared_again(signed_in, event):
    page = signed_in.post(reverse("event-upload"), sent(file_of(event)))
    play_round(event)
    again = confirm(signed_in, page)
    assert "has changed since it was compared" in again.text and "4 results would be lost" in again.text
    assert event.rounds.exists()


def test_a_waiting_upload_is_its_organisations_own_and_goes_with_an_erasure(signed_in, event):
    page = signed_in.post(reverse("event-upload"), sent(file_of(event)))
    stranger = Client()
    stranger.force_login(make_organiser("Bram"))
    assert "no longer here" in confirm(stranger, page).text
    erase_player(Player.objects.get(name="Player 1a"), BY)
    assert "no longer here" in confirm(signed_in, page).text


def test_the_api_compares_and_brings_back(api, event):
    prepared = file_of(event)
    stale = api.post("/api/v1/event-files/compare/", sent(prepared), format="multipart").json()["state"]
    play_round(event)
    found = api.post("/api/v1/event-files/compare/", sent(prepared), format="multipart").json()
    assert (found["file_is_older"], found["here"]["results"], found["file"]["results"]) == (True, 4, 0)
    for state, status in ((stale, 409), (found["state"], 201)):
        answer = api.post("/api/v1/event-files/", sent(prepared, replace=True, state=state), format="multipart")
        assert answer.status_code == status
    [version] = api.get(f"{BASE}versions/").json()
    assert api.get(f"{BASE}versions/{version['id']}/").json()["file"]["results"] == 4
    assert (api.post(f"{BASE}versions/{version['id']}/").json()["notes"], event.rounds.count()) == ([], 1)


def test_downloads_of_two_versions_have_different_names(api, event):
    before = api.get(f"{BASE}file/")["Content-Disposition"]
    play_round(event)
    assert api.get(f"{BASE}file/")["Content-Disposition"] != before


def test_only_a_real_replacement_of_this_very_event_is_listed(organiser, event):
    with pytest.raises(BadInput):
        upload(organiser, with_first_row(file_of(event), Entry, number=2), replace=True)
    assert replaced_versions(event) == []
    upload(organiser, file_of(event), replace=True)
    delete_event(event, BY)
    successor = make_event(make_organiser("Bram"))
    assert (successor.slug, replaced_versions(successor)) == ("test-cup", [])


def test_revoked_links_stay_dead_through_any_number_of_files(organiser, event):
    before_all = file_of(event)
    vera, entry = staff.invite(event, BY, "Vera", "desk"), event.entries.first()
    staff.invite(event, BY, "Wim", "desk")
    table = start_round(event).tables.first()
    give_link(table, BY)
    leaked = file_of(event)
    staff.revoke(vera, BY)
    replace_link(entry, BY)
    recorder = give_link(table, BY, replace=True).code

    notes = told(organiser, leaked)
    assert "withdrawn, and stay so: Vera." in notes and "stay dead: 1 Team 1, Round 1, table 1." in notes
    assert (event.entries.first().code, RecorderLink.objects.get().code) == (entry.code, recorder)

    told(organiser, before_all)
    assert "now work here. See Staff: Wim." in told(organiser, leaked)
    assert (event.staff.get().name, event.entries.first().code) == ("Wim", entry.code)


def test_a_sign_ups_new_link_keeps_working_and_its_leaked_one_stays_dead(organiser):
    event = make_event(organiser, 0, registration_opens=timezone.now())
    leaked = sign_up(event, "Ans Mol", "Bep Mol")
    data = file_of(event)
    replace_link(leaked.entry, BY)
    renewed = event.sign_ups.get().secret
    told(organiser, data)
    assert event.sign_ups.get().secret == renewed != leaked.secret


def test_the_open_reports_of_replaced_links_stay_withdrawn(organiser, event):
    by_team, by_log, honest = start_round(event).tables.all()[:3]
    leaked = by_team.sides[0].entries[0]
    for table in (by_team, by_log, honest):
        submit_report(table, BY, slip(table, 8, 0), table.sides[0].entries[0])
    by_log.reports.update(source=Report.Source.LOG, entry=None)
    give_link(by_log, BY)
    data = file_of(event)
    replace_link(leaked, BY)
    give_link(by_log, BY, replace=True)

    told(organiser, data)

    assert [report.table.number for report in Report.objects.filter(state__in=Report.OPEN_STATES)] == [honest.number]


def test_an_event_is_not_replaced_if_its_copy_does_not_reach_the_disk(organiser, event, monkeypatch):
    prepared = file_of(event)
    play_round(event)
    monkeypatch.setattr("os.fsync", Mock(side_effect=OSError(errno.ENOSPC, "No space left on device")))
    with pytest.raises(OSError, match="No space left"):
        told(organiser, prepared)
    assert (event.rounds.count(), replaced_versions(event)) == (1, [])


@pytest.mark.parametrize("goes", ["entry", "event"])
def test_an_erased_person_stays_erased_after_their_last_entry_has_gone(organiser, event, goes):
    data = file_of(event)
    erase_player(Player.objects.get(name="Player 1a"), BY)
    if goes == "entry":
        delete_entry(event.entries.first(), BY)
    else:
        delete_event(event, BY)
    assert "erased again, in: 1 Team 1." in told(organiser, data)
    assert not Player.objects.filter(name="Player 1a").exists()


def test_erased_contact_details_stay_erased(organiser, event):
    update_entry(event.entries.first(), BY, email="one@example.org")
    play_round(event)
    finish_event(event, BY)
    data = file_of(event)
    erase_contact_details(event, BY)
    assert "erased again" in told(organiser, data)
    assert event.entries.first().email == ""


@pytest.fixture
def evenings(club):
    return [club.evening({f"{name}+Bo": 30, "Cas+Dirk": 20}) for name in ("Jan de Vries", "J. de Vries")]


@pytest.mark.parametrize("by_the_first_release", [False, True])
def test_a_merge_holds_against_a_file_from_before_it(organiser, club, evenings, by_the_first_release):
    season, data = club.season(*evenings), file_of(evenings[1])
    merge_players(club["Jan de Vries"], club["J. de Vries"], BY)
    if by_the_first_release:
        Player.objects.update(merged_uuids=[])
    assert "still one player: J. de Vries → Jan de Vries." in told(organiser, data)
    assert first_names(*evenings) == ["Jan de Vries & Bo"] * 2
    assert totals(season) == {"Jan de Vries": 60, "Bo": 60, "Cas": 40, "Dirk": 40}


def test_a_person_who_was_merged_and_erased_does_not_come_back(organiser, club, evenings):
    data = file_of(evenings[1])
    merge_players(club["Jan de Vries"], club["J. de Vries"], BY)
    erase_player(club["Jan de Vries"], BY)
    assert "erased again, in: 1 Anonymous & Bo." in told(organiser, data)
    assert not Player.objects.filter(name__contains="Vries").exists()


@pytest.mark.parametrize(("name", "corrected"), [("J. de Vries", "Joop de Vries"), ("Bo", "Bob")])
def test_a_name_that_was_corrected_here_stays_corrected(organiser, club, evenings, name, corrected):
    data = file_of(evenings[1])
    rename_player(club[name], BY, corrected)
    expected = first_names(*evenings)
    for _again in range(2):
        assert f"have here: {name} → {corrected}." in told(organiser, data)
        assert first_names(*evenings) == expected


def test_what_the_hall_did_to_players_is_taken_over_or_reported(organiser, club):
    evenings = [club.evening({"Jolanda Brinkmna+Bo": 30, f"Cas+{name}": 20}) for name in ("Dirk Kok", "D. Kok")]
    hall = make_organiser("Hall")
    there = [upload(hall, file_of(event)) for event in evenings]
    players = {player.name: player for player in hall.organisation.players.all()}
    rename_player(players["Jolanda Brinkmna"], BY, "Jolanda Brinkman")
    rename_player(players["Bo"], BY, "Wim Smit")
    merge_players(players["Dirk Kok"], players["D. Kok"], BY)
    erase_player(players["Cas"], BY)

    notes = told(organiser, file_of(there[1]))

    assert first_names(*evenings) == ["Jolanda Brinkman & Bo"] * 2
    assert "every event: Jolanda Brinkmna → Jolanda Brinkman." in notes
    assert "have here: Wim Smit → Bo." in notes
    assert "Erase them under Players: Cas." in notes
    assert evenings[1].entries.last().players == [club["Cas"], club["Dirk Kok"]]
