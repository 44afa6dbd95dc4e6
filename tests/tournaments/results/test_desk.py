from django.urls import reverse

from tests.helpers import BY, FOUR_TABLES, enter, make_event, points, start_round
from tests.tournaments.pages import url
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
    warning = signed_in.post(url("desk", event), typed).context["entry"].warning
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
