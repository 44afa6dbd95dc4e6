"""A form that reaches the server twice."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections
from django.test import Client

from tests.helpers import BY, PASSWORD, start_round
from tests.tournaments.pages import url
from tournaments.domain.events.lifecycle import finish_event, reopen_event
from tournaments.models import Event

NEW_EVENT = {"csrfmiddlewaretoken": "a", "name": "Dorpsavond", "date": "2027-03-13", "rounds": 3, "round_minutes": 45}


def new_event(client, **changes):
    fields = client.get("/new/?preset=nk").context["form"]
    return {field.name: field.value() or "" for field in fields} | NEW_EVENT | changes


def test_a_repeat_does_nothing_and_gets_the_first_answer(signed_in, event):
    sent = {"csrfmiddlewaretoken": "a", "player_1": "Els Bos", "player_2": "Teun Kok"}
    signed_in.post(url("add-entry", event), sent)
    signed_in.cookies.pop("messages")  # the browser gave up on the first answer
    page = signed_in.post(url("add-entry", event), sent, follow=True).text
    assert event.entries.count() == 9
    assert page.count("has number 9") == page.count("sent twice, and done once") == 1


def test_the_same_fields_from_a_page_that_was_built_again_are_a_new_act(signed_in):
    sent = new_event(signed_in)
    for token in "aab":
        signed_in.post("/new/?preset=nk", sent | {"csrfmiddlewaretoken": token})
    assert Event.objects.count() == 2


def test_a_refused_form_can_be_tried_again(signed_in, event):
    start_round(event)
    finish_event(event, BY, anyway=True)
    sent = {"csrfmiddlewaretoken": "a", "present": "yes"}
    assert "is finished" in signed_in.post(url("check-in-mark", event, 1), sent, follow=True).text
    reopen_event(event, BY)
    signed_in.post(url("check-in-mark", event, 1), sent)
    assert event.entries.first().checked_in_at


def test_signing_in_twice_signs_in(organiser):
    sent = {"csrfmiddlewaretoken": "a", "username": organiser.username, "password": PASSWORD}
    for client in (Client(), Client()):
        client.post("/login/", sent)
        assert client.get("/account/").status_code == 200


def test_a_form_for_something_that_has_gone_says_so(signed_in, event):
    answer = signed_in.post(url("check-in-mark", event, 99), {"paid": "yes"})
    assert (answer.status_code, "so nothing was saved" in answer.text) == (404, True)


@pytest.mark.django_db(transaction=True)
def test_a_repeat_waits_for_the_first(signed_in):
    sent = new_event(signed_in)

    def send(_turn):
        client = Client()
        client.cookies.update(signed_in.cookies)
        try:
            return client.post("/new/?preset=nk", sent)["Location"]
        finally:
            connections.close_all()

    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(send, range(4))) == {"/manage/dorpsavond/"}
    assert Event.objects.count() == 1
