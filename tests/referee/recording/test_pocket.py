from urllib.parse import urlencode

import pytest
from django.test import Client
from django.urls import reverse

from referee.domain.cases.cases import open_case
from tests.helpers import BY

PENALTY = {"position": "A: A12 D14; B: B0", "ask": "penalty", "seat": "C"}


def ask(**query):
    return Client().get(reverse("api-pocket-referee"), query)


@pytest.mark.parametrize(
    ("position", "squares", "after"),
    [("A: A3 C9 AH1; C: D9", ["C9"], "A: A3 AH1; C: D9"), ("A: AH1; C: D9", ["D9"], "A: AH1"), ("B: B3", [], "B: B3")],
)
def test_the_penalty_takes_the_own_pawn_or_the_partners_or_none(position, squares, after):
    answer = ask(position=position, ask="penalty", seat="A").json()
    assert (answer["yes"], answer["squares"], answer["after"]) == (bool(squares), squares, after)


def test_a_hand_that_can_play_is_shown_a_move_and_another_is_told_what_to_do():
    position = "A: A12; B: B0"
    assert ask(position=position, ask="hand", seat="A", cards="9 3").json()["text"].endswith("for example A12-A15.")
    assert "thrown in" in ask(position=position, ask="hand", seat="A", cards="9, v").json()["text"]
    assert "discarded" in ask(position=position, ask="hand", seat="A", cards="9", deals="draw").json()["text"]


def test_a_hand_with_only_a_split_seven_can_play():
    answer = ask(position="A: A12 B11; B: B0; C: C0", ask="hand", seat="A", cards="7").json()
    assert answer["text"].endswith("for example B11-B15 A12-A15.")


def test_a_move_is_judged_by_the_rules_in_the_address():
    query = {"rules": "braendi", "ask": "move", "seat": "A", "card": "9", "move": "A12-B5"}
    assert "guards its start" in ask(position="A: A12; B: B0", **query).json()["text"]
    assert ask(position="A: A12; B: B0*", **query).json()["after"] == "A: B5; B: B0*"
    assert not ask(position="A: A12; B: B0*", guard="any", **query).json()["yes"]


@pytest.mark.parametrize(
    "wrong",
    [
        {"rules": "chess"},
        {"seats": "9"},
        {"seats": "²"},
        {"seats": "9" * 5000},
        {"five": "shove"},
        {"position": "A: A3 A3"},
        {"seat": "Z"},
        {"ask": "why"},
        {"ask": "hand"},
        {"ask": "hand", "cards": "X"},
        {"ask": "move", "card": "9"},
        {"ask": "move", "card": "9", "move": "<b>"},
    ],
    ids=lambda wrong: ascii(wrong)[:40],
)
def test_a_question_that_cannot_be_read_is_refused_in_the_api_and_on_the_page(wrong):
    detail = ask(**PENALTY | wrong).json()["detail"]
    page = Client().get(reverse("pocket-referee"), PENALTY | wrong)
    assert (page.status_code, page.context["problem"]) == (400, detail)
    assert "<b>" not in page.text.lower()


def test_an_answer_is_attached_to_a_case(table, signed_in):
    case = open_case(table, BY, "C talked")
    slug = case.event.slug
    page = signed_in.get(reverse("event-pocket-referee", args=[slug]), PENALTY | {"case": case.pk})
    assert "Attach to the ruling" in page.text
    assert f"case={case.pk}" in page.context["penalty_page"]
    signed_in.post(f"{reverse('pocket-attach', args=[slug])}?{urlencode(PENALTY)}", {"case": case.pk})
    attached = case.positions.get()
    assert (attached.position, attached.answer[:27]) == ("A: A12 D14; B: B0", "The pawn on D14 goes back. ")


def test_without_a_case_one_is_opened_for_a_table_and_only_once(table, signed_in):
    event = table.round.event
    url = f"{reverse('pocket-attach', args=[event.slug])}?{urlencode(PENALTY)}"
    signed_in.post(url, {"round": 1, "table": 9})
    assert not event.cases.exists()
    for _ in range(2):
        signed_in.post(url, {"round": 1, "table": 1})
    assert event.cases.get().positions.count() == 1


def test_a_shared_answer_carries_the_events_rules(table, signed_in):
    query = {"position": "A: A0; B: B3", "ask": "move", "seat": "A", "card": "J", "move": "A0<>B3"}
    page = signed_in.get(reverse("event-pocket-referee", args=[table.round.event.slug]), query)
    shared = Client().get(f"{reverse('pocket-referee')}?{page.context['question'].as_query()}")
    assert (shared.context["answer"].yes, ask(**query).json()["yes"]) == (True, False)
