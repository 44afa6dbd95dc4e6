"""A decision that arrives twice, from one device or from two, counts once and gets a true answer."""

import datetime
from dataclasses import asdict

import pytest
from django.urls import reverse
from django.utils import timezone

from referee.domain.logs import logs
from referee.models import Ruling
from tests.helpers import BY, enter, points
from tests.referee.cases.tables import OPENING, lines, penalise, rule, seen

UPHOLD = "Uphold the penalty"


def penalty_page(event, query):
    return f"{reverse('penalty', args=[event.slug, 1, 1])}?{query}"


@pytest.mark.parametrize(
    ("query", "typed"),
    [
        ("rule=stand", {}),
        ("rule=deduct", {"whom": "1", "points": "2"}),
        ("rule=warn", {"whom": "2.1"}),
        ("rule=disqualify", {"whom": "2"}),
        ("rule=forfeit", {"whom": "1"}),
        ("rule=set-result", {"score_1": "2", "score_2": "8"}),
        ("rule=correct-log&move=8", {"lines": ""}),
    ],
)
def test_a_ruling_that_is_sent_again_is_said_to_be_given(signed_in, event, logged, case, query, typed):
    page = f"{reverse('case', args=[event.slug, case.pk])}?{query}"
    looked = asdict(seen(logged))
    signed_in.post(page, typed | looked | {"reason": "Seen."})
    second = signed_in.post(page, typed | looked | {"reason": "In other words."}, follow=True)
    assert "Anna has already given this ruling, and it counts once" in second.text
    assert (second.context["form"], case.rulings.count()) == (None, 1)


def test_a_take_back_that_is_sent_again_is_said_to_be_given(signed_in, event, table, case):
    rule(case, "warn", entry=1)
    page = f"{reverse('case', args=[event.slug, case.pk])}?rule=take-back&ruling=1"
    typed = {"reason": "Misheard.", **asdict(seen(table))}
    signed_in.post(page, typed)
    assert "counts once: Ruling 1 is taken back" in signed_in.post(page, typed, follow=True).text


def test_another_ruling_from_an_outdated_page_is_told_what_was_given_meanwhile(signed_in, event, table, case):
    enter(table, 8, 6)
    page = f"{reverse('case', args=[event.slug, case.pk])}?rule=deduct"
    typed = {"whom": "1", "reason": "Rude.", **asdict(seen(table))}
    signed_in.post(page, typed | {"points": "2"})
    second = signed_in.post(page, typed | {"points": "3"})
    assert "since you looked. 2 points are deducted from Team 1. Yours was not applied" in second.text
    assert points(event)[1] == 24


@pytest.mark.parametrize("second_seat", ["A", "C"])
def test_a_penalty_that_two_devices_uphold_takes_one_pawn(signed_in, event, logged, second_seat):
    looked = asdict(seen(logged))
    signed_in.post(penalty_page(event, "seat=A"), looked)
    second = signed_in.post(penalty_page(event, f"seat={second_seat}"), looked, follow=True)
    assert "Anna has already given a penalty at this table" in second.text
    assert UPHOLD not in second.text
    assert lines(logged) == [*OPENING.splitlines(), "talk A A9"]


def test_the_next_pawn_is_offered_only_for_another_discussion(signed_in, event, logged):
    first = penalise(logged, "A")
    assert UPHOLD not in signed_in.get(penalty_page(event, "seat=A")).text
    another = penalty_page(event, f"seat=A&after_ruling={first.pk}")
    assert UPHOLD in signed_in.get(another).text
    signed_in.post(another, asdict(seen(logged)))
    assert lines(logged)[-2:] == ["talk A A9", "talk A A0"]
    assert UPHOLD not in signed_in.get(another).text


def test_a_penalty_of_long_ago_and_some_moves_back_raises_no_question(signed_in, event, logged):
    penalise(logged, "A")
    Ruling.objects.update(at=timezone.now() - datetime.timedelta(minutes=6))
    assert UPHOLD not in signed_in.get(penalty_page(event, "seat=A")).text
    logs.append_lines(logged, BY, ["A 3 A0-A3"], expected=None)
    assert UPHOLD in signed_in.get(penalty_page(event, "seat=A")).text


def test_the_api_names_the_penalty_that_was_already_given(api, event, logged):
    route = f"/api/v1/events/{event.slug}/rounds/1/tables/1/penalty/"
    preview = api.get(route, {"seat": "A"}).json()
    body = {"seat": "A", "seen": preview["seen"]}
    case = api.post(route, body).json()
    second = api.post(route, body)
    assert (second.status_code, second.json()["code"]) == (409, "stale")
    assert second.json()["already_given"] == {"case": case["id"], "ruling": 1}
    assert "That is the pawn on A9" in second.json()["detail"]
    assert preview["already_given"] is None
    assert api.get(route, {"seat": "A"}).json()["already_given"]["square"] == "A9"
    assert lines(logged).count("talk A A9") == len(lines(logged)) - 8 == 1
