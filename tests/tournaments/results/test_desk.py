from django.urls import reverse

from tests.helpers import BY, FOUR_TABLES, enter, make_event, play_round, points, slip, start_round
from tests.tournaments.pages import as_shown, url
from tournaments.domain.results.phone_reports import submit_report
from tournaments.domain.results.results import record_result
from tournaments.domain.rounds.publishing import take_back_round


def test_a_slip_of_an_earlier_draw_is_refused(signed_in, event):
    round_ = start_round(event)
    old = round_.tables.first().code
    assert signed_in.get(reverse("slip-code", args=[old])).status_code == 302
    take_back_round(round_, BY)
    start_round(event, replace_draft=True)
    assert signed_in.get(reverse("slip-code", args=[old])).status_code == 404
    scores = {"seat_0": "8", "seat_1": "2"}
    assert "earlier draw" in signed_in.post(url("desk", event), {"table": old, **scores}).text
    assert "drawn again" in signed_in.post(url("desk", event), {"table": "1", "previewed": old, **scores}).text
    assert set(points(event).values()) == {0}


def test_the_desk_asks_before_it_saves_an_outlier(signed_in, organiser):
    event = make_event(organiser, preset="village-points")
    start_round(event, FOUR_TABLES)
    typed = {"table": "1", "seat_0": "10400", "seat_1": "590"}
    warning = signed_in.post(url("desk", event), typed).context["stopped"].warning
    assert "10400" in warning
    assert points(event)[1] == 0
    signed_in.post(url("desk", event), typed | {"sure": warning})
    assert points(event)[1] == 10400


def test_a_second_desk_sees_the_first_desks_result_before_it_can_correct_it(signed_in, event):
    table = start_round(event, FOUR_TABLES).tables.first()
    enter(table, 8, 6)
    answer = signed_in.post(url("desk", event), {"table": "1", "seat_0": "6", "seat_1": "8"})
    assert "Already entered by tester" in answer.text
    assert points(event)[1] == 26


def test_a_winner_chosen_for_a_level_game_is_forgotten_when_the_scores_change(signed_in, event):
    table = start_round(event, FOUR_TABLES).tables.first()
    typed = {"table": "1", "previewed": table.code, "previewed_scores": "5 5", "winner": "1", "seat_0": "5"}
    assert signed_in.post(url("desk", event), typed | {"seat_1": "6"}).status_code == 302
    assert (points(event)[1], points(event)[2]) == (10, 12)


def test_a_correction_on_the_tables_page_forgets_the_winner_of_the_old_scores(signed_in, event):
    table = start_round(event, FOUR_TABLES).tables.first()
    record_result(table, BY, slip(table, 5, 5, order=(1,)))
    page = url("table", event, 1, 1)
    sent = as_shown(signed_in.get(page).context["form"]) | {"pairing": table.code, "replaces": 1, "reason": "Misread"}
    assert signed_in.post(page, sent | {"score_2": "6"}).status_code == 302
    assert (points(event)[1], points(event)[2]) == (10, 12)


def test_a_correction_from_one_level_score_to_another_keeps_the_winner_that_the_page_shows(signed_in, event):
    table = start_round(event, FOUR_TABLES).tables.first()
    record_result(table, BY, slip(table, 5, 5, order=(1,)))
    page = url("table", event, 1, 1)
    sent = as_shown(signed_in.get(page).context["form"]) | {"pairing": table.code, "replaces": 1, "reason": "Misread"}
    assert signed_in.post(page, sent | {"score_1": "6", "score_2": "6"}).status_code == 302
    assert table.reports.last().as_slip == slip(table, 6, 6, ended="time", order=(1, 2))


def test_a_slip_begun_before_the_next_round_was_published_is_asked_about(signed_in, event):
    play_round(event)
    seen = {"round": "1", "newest": signed_in.get(url("desk", event)).context["newest"]}
    second = start_round(event)
    answer = signed_in.post(url("desk", event), seen | {"table": "1", "seat_0": "8", "seat_1": "0"})
    assert "Of which round is this slip?" in answer.text
    assert second.tables.still_out().count() == 4


def test_an_objection_that_came_after_the_page_was_opened_is_not_set_aside(signed_in, event):
    table = start_round(event, FOUR_TABLES).tables.first()
    enter(table, 8, 6)
    seen = submit_report(table, "#2", slip(table, 8, 7), event.entries.get(number=2))
    submit_report(table, "#2", slip(table, 6, 8), event.entries.get(number=2))
    sent = {"pairing": table.code, "reason": "Seen", "reports": seen.pk}
    assert "have changed" in signed_in.post(url("dismiss-reports", event, 1, 1), sent, follow=True).text
    assert table.reports.filter(state="conflict").count() == 1


def test_a_phone_keeps_an_open_table_of_an_earlier_round_in_view(client, event):
    table = start_round(event, FOUR_TABLES).tables.first()
    start_round(event, anyway=True)
    code = event.entries.get(number=1).code
    page = client.get(reverse("team-page", args=[code])).text
    assert "Round 1, table 1 has no result yet" in page
    assert reverse("team-report", args=[code, 1]) in page
    enter(table, 8, 2)
    assert "has no result yet" not in client.get(reverse("team-now", args=[code])).text
