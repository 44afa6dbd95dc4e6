"""Players who record their own game, through the API and the pages that lead to it."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from rest_framework.test import APIClient

from games import engine
from referee.domain.cases.calls import open_call
from referee.domain.cases.conduct import conduct_at
from referee.domain.cases.evidence import Evidence
from referee.domain.cases.penalties import Complaint, uphold_penalty
from referee.domain.logs import logs
from referee.domain.recording.recording import give_link
from referee.models import Case, RecorderLink, Ruling
from tests.helpers import BY, enter, make_event, slip, start_round
from tests.pdfs import scanned, text_of
from tests.referee.recording.tables import add, entries_at, logged, unrecorded_table
from tournaments.domain.errors import Conflict
from tournaments.domain.events.lifecycle import finish_event
from tournaments.domain.events.settings import update_event
from tournaments.domain.hall.check_in import replace_link
from tournaments.domain.results.phone_reports import submit_report
from tournaments.domain.rounds.publishing import take_back_round

EVERY_TABLE = [(name, seats) for name, preset in engine.PRESETS.items() for seats in preset.seats]
ON_THE_TRACK = "position A: A3 AH4; B: B5 B9; C: C2"


def join(entry):
    return APIClient().post(f"/api/v1/teams/{entry.code}/rounds/1/recording/")


class Device:
    """A phone that has a link, from its entry's code or else from the slip's."""

    def __init__(self, table, entry=None):
        self.entry = entry
        answer = join(entry) if entry else APIClient().post(f"/api/v1/slips/{table.code}/recording/")
        self.code = answer.json()["code"]

    def get(self, **query):
        return APIClient().get(f"/api/v1/recording/{self.code}/", query)

    @property
    def screen(self):
        return self.get().json()

    def post(self, path, **body):
        revision = self.screen["revision"]
        body = {"revision": revision, "key": str(revision), **body}
        return APIClient().post(f"/api/v1/recording/{self.code}/{path}/", body)

    def seat(self, dealer):
        """As a program does that expects no log yet."""
        path = f"/api/v1/recording/{self.code}/seating/"
        return APIClient().put(path, APIClient().get(path).json() | {"dealer": dealer, "revision": 0})

    def play(self, *lines):
        for line in lines:
            answer = self.post("lines", line=str(line))
            assert answer.status_code == 200, answer.json()

    def penalty(self, seat, answer="accept", **body):
        return self.post("penalty", seat=seat, answer=answer, **body)

    def confirm(self, table):
        report = table.reports.latest("pk")
        return APIClient().post(f"/api/v1/teams/{self.entry.code}/reports/{report.pk}/confirm/")


@pytest.fixture
def table(organiser):
    return unrecorded_table(organiser)


@pytest.fixture
def devices(table):
    """Those of both teams, and one that scanned the slip."""
    return [Device(table, entry) for entry in (*entries_at(table), None)]


def fresh(table):
    return type(table).objects.get(pk=table.pk)


@pytest.mark.parametrize(("preset", "seats"), EVERY_TABLE)
def test_every_preset_and_table_size_comes_to_a_verified_result_through_a_penalty(organiser, preset, seats):
    rules = engine.make_rules(preset, seats)
    table = unrecorded_table(organiser, rules)
    one, other, *_rest = (Device(table, entry) for entry in entries_at(table))
    game = engine.simulate(rules, 1, 12)
    one.seat(game.dealer)
    lines = [line for line in game.lines if line.kind != "time"]
    one.play(*lines[:6])
    other.play(*lines[6:])
    other.penalty("A")
    square = one.screen["penalty"]["square"]
    assert square not in one.penalty("A").json()["moments"][-1]["scene"]["pawns"]
    assert logs.find_log(table).game().lines[-1] == engine.Line("talk", "A", square=square)
    page = Client().get(reverse("record", args=[one.code]))
    assert set(page.context["setup"]["players"]["quarters"]) == set(rules.letters)

    one.play("time")
    assert one.post("report").json()["result"]["status"] == "waiting"
    assert other.confirm(table).status_code == 200
    assert fresh(table).verification == "verified"


def test_either_team_starts_it_with_the_names_of_the_draw_and_asking_again_changes_nothing(table):
    first, second = entries_at(table)
    device = Device(table, second)
    assert device.screen["names"] == {"A": "Player 1a", "B": "Player 2a", "C": "Player 1b", "D": "Player 2b"}
    assert Device(table, second).code == device.code != Device(table, first).code
    assert logs.find_log(table).revision == 1


def test_a_program_may_seat_the_players_as_if_there_were_no_log(devices):
    assert devices[0].seat("D").json()["turn"] == "A"


@pytest.mark.parametrize(
    ("obstacle", "code"),
    [
        (lambda table: update_event(table.round.event, BY, self_recording=False), "not-allowed"),
        (lambda table: enter(table, 8, 2), "result-counts"),
        (lambda table: logs.start_log(table, BY), "has-recorder"),
    ],
)
def test_a_refusal_names_its_cause_in_the_api_and_on_the_page(table, obstacle, code):
    obstacle(table)
    entry = entries_at(table)[0]
    answer = join(entry)
    assert (answer.status_code, answer.json()["code"]) == (409, code)
    for path in (reverse("team-record", args=[entry.code, 1]), reverse("record-slip", args=[table.code])):
        assert answer.json()["detail"] in Client().post(path, {"pairing": table.code}).text
    assert not RecorderLink.objects.exists()


def test_switching_it_off_ends_the_players_links_and_takes_the_button_away(table, devices):
    page = reverse("team-page", args=[devices[0].entry.code])
    assert "Open the recording" in Client().get(page).text
    update_event(table.round.event, BY, self_recording=False)
    assert [device.get().status_code for device in devices] == [404] * 3
    assert "/record/" not in Client().get(page).text


def test_a_side_cannot_confirm_its_own_report_by_any_link(table, devices):
    one, other, slip = devices
    one.play("time")
    for device in (one, slip, one):
        assert device.post("report").json()["result"]["status"] == "waiting"
    assert one.confirm(table).json()["code"] == "own-report"
    assert other.screen["result"]["status"] == "to-confirm"
    assert other.post("report").json()["result"]["status"] == "counted"


@pytest.mark.parametrize("first", [0, 1])
def test_a_report_by_the_slips_code_takes_both_sides(table, devices, first):
    slip = devices[2]
    slip.play("time")
    slip.post("report")
    devices[first].confirm(table)
    slip.post("report")
    devices[first].post("report")
    assert devices[first].confirm(table).status_code == 409
    assert fresh(table).result is None
    devices[1 - first].confirm(table)
    assert fresh(table).verification == "verified"


def test_a_log_stands_in_for_a_required_photo_only_for_its_own_score(table, devices):
    one, other, _slip = devices
    update_event(table.round.event, BY, photo_on_time=True)
    one.play("time")
    one.post("report")
    with pytest.raises(Conflict, match="needs a photo"):
        submit_report(fresh(table), BY, slip(table, 5, 2), one.entry)
    assert other.confirm(table).status_code == 200


def test_the_slips_code_accepts_a_penalty_for_nobody(table, devices):
    one, other, slip = devices
    add(table, ON_THE_TRACK)
    for device in (slip, one, slip, one):
        assert device.penalty("B").json()["penalty"]["square"] == "B9"
    assert slip.penalty("B", "withdraw").json()["code"] == "other-side"
    assert not Ruling.objects.exists()
    assert other.penalty("B").json()["penalty"] is None
    assert logged(table)[-1] == "talk B B9"


def test_no_page_of_a_link_gives_away_a_teams_code_or_another_link(table, devices):
    secrets = {each for device in devices[:2] for each in (device.code, device.entry.code)}
    for device in devices:
        pages = [Client().get(reverse(name, args=[device.code])).text for name in ("record", "record-seating")]
        assert [secret for secret in secrets - {device.code} if secret in "".join(pages)] == []


def test_the_phone_that_came_from_its_teams_page_can_go_back_there(table):
    entry, phone = entries_at(table)[0], Client()
    phone.post(reverse("team-record", args=[entry.code, 1]), {"pairing": table.code})
    page = phone.post(reverse("team-record", args=[entry.code, 1]), {"pairing": table.code}, follow=True)
    assert reverse("team-page", args=[entry.code]) in page.text


def test_an_accepted_penalty_is_on_the_players_record_once_and_needs_no_referee(table, devices):
    one, other, _slip = devices
    add(table, ON_THE_TRACK)
    one.penalty("D")
    seen = other.screen["revision"]
    assert [other.penalty("D", revision=seen).status_code for _again in range(2)] == [200, 200]
    ruling = Ruling.objects.get()
    assert (ruling.kind, ruling.player.name, ruling.square) == ("penalty", "Player 2b", "B9")
    assert (Case.objects.get().is_open, open_call(table), other.screen["penalty"]) == (False, None, None)
    assert other.post("undo").json()["code"] == "penalty"


def test_with_rotating_partners_a_partner_is_the_same_side_and_the_penalty_is_the_players_own(organiser):
    event = make_event(organiser, 4, adapt={"players_per_entry": 1, "stages": [{"format": "rotating", "rounds": 1}]})
    table = start_round(event, [[[1, 2], [3, 4]]]).tables.get()
    one, partner, other, accused = (Device(table, entry) for entry in entries_at(table))
    assert all(device.penalty("D").json()["penalty"] for device in (one, partner))
    assert other.penalty("D").json()["penalty"] is None
    assert Ruling.objects.get().entry == accused.entry
    assert [record.penalties for record in conduct_at(Evidence(table))] == [0, 0, 0, 1]

    one.play("time")
    assert [device.post("report").json()["result"]["status"] for device in (one, partner)] == ["waiting"] * 2
    assert accused.post("report").json()["result"]["status"] == "counted"


def test_at_a_table_of_three_sides_a_penalty_takes_the_accused(organiser):
    table = unrecorded_table(organiser, engine.make_rules("keezen", 3))
    accused, *others = (Device(table, entry) for entry in entries_at(table))
    assert all(device.penalty("A").json()["penalty"] for device in others)
    assert accused.penalty("A").json()["penalty"] is None


def test_sides_that_differ_call_the_referee(table, devices):
    one, other, _slip = devices
    one.penalty("B")
    assert other.penalty("A").json()["code"] == "other-penalty"
    screen = other.penalty("B", "refuse").json()
    assert (screen["call"], screen["penalty"], logged(table)) == ("called", None, [])
    assert "Player 2a" in open_call(table).note


def test_a_proposal_reaches_a_phone_that_polls_and_can_be_withdrawn(devices):
    one, other, _slip = devices
    stamp = other.screen["stamp"]
    one.penalty("B")
    proposed = other.get(known=stamp).json()
    assert other.get(known=proposed["stamp"]).status_code == 204
    assert one.penalty("B", "withdraw").json()["penalty"] is None


def test_the_game_waits_for_the_answer_so_that_both_sides_accept_the_same_pawn(table, devices):
    one, other, _slip = devices
    add(table, ON_THE_TRACK)
    other.penalty("B")
    for answer in (one.post("lines", line="B 9 B5-B14"), one.post("undo")):
        assert (answer.status_code, answer.json()["code"]) == (409, "penalty-waits")


def test_a_penalty_that_waits_is_on_the_page_of_whoever_has_to_answer(table, devices, django_assert_num_queries):
    one, other, slip = devices

    def is_asked(device):
        return "waits for your answer" in Client().get(reverse("team-now", args=[device.entry.code])).text

    with CaptureQueriesContext(connection) as usual:
        assert not is_asked(one)
    queries = len(usual)
    slip.penalty("B")
    with django_assert_num_queries(queries):
        assert is_asked(one)
    one.penalty("B")
    assert (is_asked(one), is_asked(other)) == (False, True)
    other.penalty("B", "refuse")
    assert (is_asked(one), is_asked(other)) == (False, False)


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda table: uphold_penalty(table, BY, Complaint("B"), Evidence(table).seen),
        lambda table: add(table, "B 9 B5-B14"),
        lambda table: replace_link(entries_at(table)[0], BY),
    ],
)
def test_a_sides_word_for_a_penalty_lapses_when_the_log_or_its_link_changes(table, devices, meanwhile):
    one, other, _slip = devices
    add(table, ON_THE_TRACK)
    one.penalty("B")
    meanwhile(table)
    given = Ruling.objects.count()
    assert other.screen["penalty"] is None
    assert other.penalty("B").json()["penalty"]["accepted_by"] == "BD"
    assert Ruling.objects.count() == given


def test_a_side_cannot_spoil_a_reported_log_and_then_confirm_it(table, devices):
    one, other, _slip = devices
    one.play("B K start", "time")
    one.post("report")
    path = f"/api/v1/recording/{other.code}/seating/"
    reseated = APIClient().put(path, APIClient().get(path).json() | {"dealer": "C"})
    assert [answer.json()["code"] for answer in (reseated, other.post("lines", line="C fold"))] == ["game-over"] * 2
    other.confirm(table)
    assert fresh(table).verification == "verified"


@pytest.mark.parametrize(
    ("is_reported", "by_phone", "status"),
    [(False, False, "incomplete"), (False, True, "incomplete"), (True, True, "incomplete"), (True, False, "mismatch")],
)
def test_calling_time_on_a_log_that_was_left_casts_no_doubt_on_the_result(
    table, devices, is_reported, by_phone, status
):
    one, other, _slip = devices
    one.play("B K start", "time")
    if is_reported:
        one.post("report")
    if by_phone:
        for device in (one, other):
            submit_report(fresh(table), BY, slip(table, 8, 2), device.entry)
    else:
        enter(fresh(table), 8, 2)
    assert fresh(table).verification == status


def test_an_appointed_recorder_settles_no_penalty(table, devices):
    answer = APIClient().post(f"/api/v1/recording/{give_link(table, BY).code}/penalty/", {"seat": "A", "revision": 1})
    assert answer.status_code == 409


def test_the_players_screen_tells_of_no_card_but_the_last(devices):
    device = devices[0]
    device.play("B K start", "C K start", "D K start", "A K start", "B 9 B0-B9")
    screen = device.screen
    del screen["cards"]
    assert " K " not in str(screen)
    assert "'K'" not in str(screen)
    assert screen["moments"][-1]["line"] == "B 9 B0-B9"


def test_what_is_found_by_counting_cards_is_told_only_after_the_game(devices):
    device = devices[0]
    device.play("B K start", "C K start", "D K start", "A K start", "B 9 B0-B9", "C 9 C0-C9", "D 9 D0-D9")
    device.play("A 9 A0-A9", "B K start")
    assert device.screen["findings"] == []
    device.play("time")
    assert [finding["code"] for finding in device.screen["findings"]] == ["card-count"]


def test_a_fold_that_the_board_alone_shows_to_be_wrong_is_told_at_once(table, devices):
    add(table, "position A: A3; B: B5 B9")
    assert "whoever can play, must" in devices[0].post("lines", line="B fold").json()["findings"][0]["message"]
    assert devices[0].post("undo").json()["findings"] == []


def test_a_table_that_gives_up_after_a_wrong_tap_is_no_matter_for_a_referee(organiser, signed_in):
    event = make_event(organiser, 2, adapt={"stages": [{"format": "swiss", "rounds": 1}]})
    table = start_round(event).tables.with_details().get()
    device = Device(table, entries_at(table)[0])
    device.play("B K start", "D K start")
    assert device.screen["findings"]
    enter(table, 8, 2)
    assert fresh(table).verification == "incomplete"
    assert device.post("lines", line="time").json()["code"] == "result-counts"
    assert "That needs no referee" in signed_in.get("/manage/test-cup/rounds/1/tables/1/log/").text
    finish_event(event, BY)
    assert event.finished_at


@pytest.mark.parametrize(
    ("board", "square", "is_logged"), [("A: A3 AH4; B: B5 B9; C: C2", "B9", True), ("B: C4", "C4", False)]
)
def test_a_referees_board_goes_before_a_log_that_was_left(table, devices, signed_in, board, square, is_logged):
    devices[0].play(ON_THE_TRACK)
    page = signed_in.get(reverse("penalty", args=[table.round.event.slug, 1, 1]), {"seat": "B"}).text
    assert "may have stopped" in page and "Work it out in the pocket referee" in page
    ruling = uphold_penalty(table, BY, Complaint("B", position=board), Evidence(table).seen)
    assert (ruling.square, "talk B" in logs.find_log(table).text) == (square, is_logged)


def test_a_round_can_be_taken_back_until_a_move_is_recorded(organiser):
    round_ = start_round(make_event(organiser, 4))
    tables = list(round_.tables.with_details())
    early, playing = (Device(table, entries_at(table)[0]) for table in tables)
    playing.play("B fold")
    with pytest.raises(Conflict, match="back: table 2 has"):
        take_back_round(round_, BY)
    assert early.get().status_code == 200

    other = start_round(make_event(organiser, 4, name="Other"))
    table = other.tables.with_details().first()
    early = Device(table, entries_at(table)[0])
    take_back_round(other, BY)
    assert (other.is_published, early.get().status_code) == (False, 404)


def test_a_teams_new_link_ends_its_recording_link_only(devices):
    replace_link(devices[0].entry, BY)
    assert [device.get().status_code for device in devices] == [404, 200, 200]


def test_staff_take_a_table_over_by_replacing_its_link(table, devices):
    devices[0].play("B K start")
    give_link(table, BY)
    give_link(table, BY, replace=True)
    assert [device.get().status_code for device in devices] == [404] * 3
    assert (join(devices[0].entry).json()["code"], logged(table)) == ("has-recorder", ["B K start"])


def test_the_slips_code_can_be_scanned_or_typed(table, signed_in):
    start = reverse("record-slip", args=[table.code])
    assert "Scan to record your own game" in text_of(signed_in.get(reverse("print-slips-pdf", args=["test-cup", 1])))
    sheet = signed_in.get(reverse("print-slips-png", args=["test-cup", 1])).content
    assert f"http://testserver{start}" in scanned(sheet)
    assert Client().get("/record/", {"code": table.code.lower()}, follow=True).redirect_chain[-1][0] == start
