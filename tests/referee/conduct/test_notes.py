import pytest
from django.urls import reverse

from referee.domain.conduct.notes import give_sanction, note_offence, notes_of, remove_note
from referee.models import Case, ConductNote
from tests.helpers import BY, enter, make_event, make_organiser, points, start_round
from tests.referee.cases.tables import first_table, fresh, rule
from tests.tournaments.transfer.files import file_of, upload
from tournaments.domain.entries.attendance import substitute
from tournaments.domain.errors import Conflict
from tournaments.domain.events.settings import update_event
from tournaments.domain.players.erasing import erase_player
from tournaments.models import Player

EVENT = "/api/v1/events/test-cup/"
NOTE = f"{EVENT}rounds/1/tables/1/conduct/"


def note(table, offence="hesitating", entry=1, player=1):
    """As if the earlier notes were made long ago."""
    ConductNote.objects.update(at=table.round.published_at.replace(year=2000))
    return note_offence(fresh(table), BY, entry, player, offence)[0]


def test_a_note_opens_no_case_and_stays_from_the_public_and_the_teams(event, table, api, client):
    event.refresh_from_db()
    edition = event.edition
    made = api.post(NOTE, {"entry": 2, "player": 2, "offence": "card-back"}, format="json")
    assert made.status_code == 201
    assert made.json().items() >= {"name": "Player 2b", "count": 1, "proposal": None, "case": None}.items()
    assert api.get(f"{EVENT}conduct/").json() == [made.json()]
    event.refresh_from_db()
    assert (event.edition, event.cases.count(), event.holds.count()) == (edition, 0, 0)
    assert "laid card" not in client.get(reverse("team-page", args=[event.entries.get(number=1).code])).text


def test_the_same_offence_from_a_second_referee_counts_once(table):
    (first, is_new), (second, is_new_again) = (note_offence(table, by, 1, 1, "hesitating") for by in ("Ada", "Bert"))
    assert (second.note, is_new, is_new_again) == (first.note, True, False)
    assert note(table).count == 2


def test_repeats_climb_the_ladder_across_rounds_and_stay_on_its_last_step(event, table):
    proposals = [note(table).proposal, note(table, "card-back").proposal]
    for each in table.round.tables.with_details():
        enter(each, 8, 2)
    later = first_table(event)
    proposals += [note(later).proposal for _ in range(3)]
    forfeit = {"kind": "forfeit"}
    assert proposals == [None, {"kind": "warn"}, {"kind": "deduct", "points": 1}, forfeit, forfeit]


def test_a_partner_and_a_substitute_have_records_of_their_own(event, table):
    note(table)
    assert note(table, player=2).count == 1
    substitute(event.entries.get(number=1), BY, 0, "Teun Kok", 1)
    stand_in = note(table)
    assert (stand_in.note.name, stand_in.count) == ("Teun Kok", 1)


@pytest.mark.parametrize(
    ("step", "words", "lost"),
    [
        ({"kind": "warn"}, "A warning for Player 1a.", 0),
        ({"kind": "deduct", "points": 1.1}, "1.1 points are deducted from Team 1.", 1.1),
        ({"kind": "forfeit"}, "The game is forfeited by Team 1", 18),
        ({"kind": "disqualify"}, "Disqualified: Team 1.", 0),
    ],
)
def test_a_sanction_is_one_ruling_however_often_it_is_sent(event, table, api, step, words, lost):
    assert api.patch(EVENT, {"sanctions": [step]}, format="json").json()["sanctions"] == [step]
    enter(table, 8, 2)
    before = points(event)[1]
    note(table)
    address = f"{EVENT}conduct/{note(table).note.pk}/"
    proposal = api.get(address).json()["proposal"]
    first, second = (api.post(f"{address}sanction/", proposal, format="json").json() for _ in range(2))
    [ruling] = first["rulings"]
    assert (first, first["open"], first["kind"], Case.objects.count()) == (second, False, "conduct", 1)
    assert ruling["decision"].startswith(words)
    assert ruling["reason"] == "Offence 2 by Player 1a in this event. Hesitating"
    assert points(event)[1] == pytest.approx(before - lost)
    assert api.get(address).json().items() >= {"proposal": None, "case": first["id"]}.items()


def test_a_sanction_from_an_outdated_page_is_not_given(event, table, signed_in):
    first, second = note(table), note(table)
    remove_note(first.note, BY)
    page = signed_in.post(reverse("conduct-note", args=[event.slug, second.note.pk]), second.proposal)
    assert ("not the sanction that is proposed now" in page.text, Case.objects.count()) == (True, 0)


def test_a_sanction_that_cannot_be_given_leaves_no_case(organiser):
    event = make_event(organiser, 3, adapt={"seats": 6}, sanctions=[{"kind": "forfeit"}])
    table = start_round(event).tables.get()
    note(table)
    with pytest.raises(Conflict, match="other sides need a score"):
        give_sanction(note(table).note, BY, "forfeit")
    assert (event.cases.count(), event.holds.count()) == (0, 0)


def test_a_note_with_a_sanction_goes_only_after_that_is_taken_back(table, api):
    note(table)
    second = note(table).note
    case = give_sanction(second, BY, "warn")
    assert api.delete(f"{EVENT}conduct/{second.pk}/").json()["code"] == "has-sanction"
    rule(case, "take-back", supersedes=1)
    assert api.delete(f"{EVENT}conduct/{second.pk}/").status_code == 204
    assert [record["notes"] for record in api.get(f"{EVENT}cases/{case.pk}/").json()["players"]] == [1, 0, 0, 0]


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        ({"entry": 3, "offence": "hesitating"}, "plays at this table"),
        ({"entry": 1, "player": 3, "offence": "hesitating"}, "plays at this table"),
        ({"entry": 1, "offence": "sneezing"}, "Choose an offence from"),
        ({"entry": 1, "offence": "house-rule", "house_rule": "No hats."}, "not one of this event's house rules"),
        ({"entry": 1, "offence": "hesitating", "house_rule": "No hats."}, "goes only with"),
    ],
)
def test_a_bad_note_is_refused_with_its_cause(table, api, sent, cause):
    answer = api.post(NOTE, sent, format="json")
    assert (answer.status_code, cause in answer.json()["detail"]) == (400, True)


def test_notes_travel_with_the_event_and_lose_an_erased_name(event, table, signed_in):
    update_event(event, BY, house_rules="No hats.")
    note(table)
    give_sanction(note_offence(table, BY, 1, 1, "house-rule", "No hats.")[0].note, BY, "warn")
    arrived = upload(make_organiser("Bram"), file_of(event))
    latest = notes_of(arrived)[0]
    assert (latest.count, latest.note.house_rule, latest.note.case.event) == (2, "No hats.", arrived)

    assert "Offence: Hesitating" in signed_in.get(reverse("audit", args=[event.slug])).text
    erase_player(Player.objects.get(name="Player 1a", organisation=event.organisation), BY)
    for page in ("conduct", "audit", "referee-queue"):
        assert "Player 1a" not in signed_in.get(reverse(page, args=[event.slug])).text
