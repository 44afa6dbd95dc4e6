"""Own questions, from the form through the waiting list and the entry lists to erasure."""

import io
from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from tests.helpers import BY, make_event, make_organiser, play_round
from tests.tournaments.pages import hidden_inputs
from tests.tournaments.test_editing import fields_of
from tests.tournaments.transfer.files import file_of
from tournaments.domain.entries.answers import all_in_words, from_cells
from tournaments.domain.entries.entries import NewEntry, add_entry, update_entry
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.events.lifecycle import as_preset, create_event, finish_event
from tournaments.domain.events.settings import update_event
from tournaments.domain.players.erasing import erase_player
from tournaments.domain.registration import leaving, questions, sign_ups, waiting_list
from tournaments.domain.registration.contact_details import erase_contact_details, has_contact_details
from tournaments.models import Event
from tournaments.transfer.event_file import upload_event

API = "/api/v1/events/test-cup/"
PAGES = "/manage/test-cup/registration/questions/"


@pytest.fixture
def asked(organiser):
    event = make_event(organiser, 0, registration_opens=timezone.now())
    choices = [{"label": "Youth", "category": True}, {"label": "Adult"}, {"label": "60 + up"}]
    age = questions.add_question(event, BY, "Age", "choice", True, choices)
    diet = questions.add_question(event, BY, "Diet", "text")
    lunch = questions.add_question(event, BY, "Lunch", "tick")
    youth, adult, _older = (choice["key"] for choice in age["choices"])
    return SimpleNamespace(event=event, age=age["key"], diet=diet["key"], lunch=lunch["key"], youth=youth, adult=adult)


def sign_up(asked, *players, **answers):
    given = {getattr(asked, name): answer for name, answer in answers.items()}
    return sign_ups.register(asked.event, sign_ups.Application(players, answers=given), site="http://x", network="n")


def said(holder):
    holder.refresh_from_db()
    return dict(all_in_words(Event.objects.get(pk=holder.event_id), holder.answers))


def send(api, method, path, body=None):
    return getattr(api, method)(API + path, body, content_type="application/json")


def test_the_form_insists_on_a_required_answer_and_says_that_a_category_is_public(asked, client):
    typed = {"player": "Els", "partner": "Wim", f"answer_{asked.diet}": "No  nuts", f"answer_{asked.lunch}": "on"}
    page = client.post("/e/test-cup/register/", typed).text
    assert "Youth (category, public)" in page
    assert "No  nuts" in page
    assert not asked.event.entries.exists()
    client.post("/e/test-cup/register/", typed | {f"answer_{asked.age}": asked.youth})
    assert said(asked.event.entries.get()) == {"Age": "Youth", "Diet": "No nuts", "Lunch": "yes"}


def test_a_program_that_sends_no_answers_still_signs_up(asked, client):
    assert send(client, "post", "register/", {"players": ["Els", "Wim"]}).status_code == 201


@pytest.mark.parametrize(
    ("name", "answer", "cause"),
    [
        ("age", None, "needs an answer"),
        ("age", "Baby", "not one of the choices: Youth, Adult"),
        ("age", ["Youth", "Adult"], "Choose one"),
        ("age", [{}], "is a text"),
        ("lunch", "yes", "yes or no"),
        ("diet", 3, "is a text"),
        ("diet", "x" * 301, "longer than 300"),
        ("youth", "x", "no question with the key"),
    ],
)
def test_a_bad_answer_is_refused_with_its_cause(asked, client, name, answer, cause):
    answers = {asked.age: "Youth", getattr(asked, name): answer}
    response = send(client, "post", "register/", {"players": ["Els", "Wim"], "answers": answers})
    assert (response.status_code, asked.event.sign_ups.count()) == (400, 0)
    assert cause in response.json()["detail"]


def test_answers_survive_the_waiting_list_and_a_cancellation(asked):
    update_event(asked.event, BY, capacity=1)
    first, second = sign_up(asked, "A", "B", age="Adult"), sign_up(asked, "C", "D", age="youth", diet="Vegan")
    assert second.state == "waiting"
    leaving.cancel_sign_up(first, BY)
    assert said(first) == {"Age": "Adult"}
    assert (said(asked.event.entries.get()), said(second)) == ({"Age": "Youth", "Diet": "Vegan"}, {})


def test_two_singles_keep_both_answers_and_get_their_own_back(asked):
    els = sign_up(asked, "Els", age="Adult", diet="Vegan", lunch=True)
    wim = sign_up(asked, "Wim", age="Youth", diet="Fish")
    sign_ups.pair_singles(els, wim, BY)
    assert said(asked.event.entries.get()) == {"Age": "Youth + Adult", "Diet": "Vegan + Fish", "Lunch": "yes"}
    leaving.cancel_sign_up(els, BY)
    assert said(wim) == {"Age": "Youth", "Diet": "Fish"}


def test_an_entrys_page_changes_one_answer_and_keeps_a_double_one(asked, signed_in):
    entry = add_entry(asked.event, BY, NewEntry(["A", "B"], answers={asked.age: ["Youth", "Adult"], asked.lunch: True}))
    form = signed_in.get("/manage/test-cup/entries/1/").context["form"]
    typed = {field.html_name: field.value() for field in form if field.value()}
    del typed[f"answer_{asked.lunch}"]
    signed_in.post("/manage/test-cup/entries/1/", typed | {f"answer_{asked.diet}": "Halal"})
    assert said(entry) == {"Age": "Youth + Adult", "Diet": "Halal"}
    assert "Halal" not in str(list(asked.event.audit.values()))


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
@pytest.mark.parametrize("language", ["en", "nl"])
def test_a_list_takes_the_answers_there_and_back(asked, signed_in, api, kind, language):
    """Also under headings that the import would take for something else."""
    event = asked.event
    tricky = [questions.add_question(event, BY, label, "text")["key"] for label in ("Club", "Naam partner", "=Status")]
    for number, (age, text) in enumerate([("Youth", "=1+1"), (["Youth", "Adult"], "-"), ("60 + up", "afgemeld")]):
        answers = {asked.age: age, asked.lunch: number > 0} | dict.fromkeys([asked.diet, *tricky], text)
        add_entry(event, BY, NewEntry([f"Els {number}", f"Wim {number}"], keep_apart="Pion", answers=answers))
    add_entry(event, BY, NewEntry(["No", "Answers"]))
    [address] = [part for part in signed_in.get(PAGES).text.split('"') if part.endswith("xlsx")]
    content = signed_in.get(address.replace("xlsx", kind), headers={"Accept-Language": language}).content

    copy = create_event(event.organisation, BY, "Copy", event.date, as_preset(event))
    for slug, added in (("copy", 4), ("test-cup", 0)):
        body = {"file": SimpleUploadedFile("list", content), "update": True}
        answer = api.post(f"/api/v1/events/{slug}/import/", body, format="multipart").json()
        assert answer == {"added": added, "already_there": 4 - added, "updated": 0}
    columns = ("number", "name", "keep_apart", "answers")
    assert list(copy.entries.values_list(*columns)) == list(event.entries.values_list(*columns))


def test_a_list_changes_answers_and_names_a_cell_that_is_no_choice(asked, api):
    entry = add_entry(asked.event, BY, NewEntry(["A", "B"], answers={asked.diet: "Vegan", asked.lunch: True}))

    def imported(row):
        file = SimpleUploadedFile("list", f"Player 1;Player 2;age;Diet;Lunch\nA;B;{row}".encode())
        return api.post(API + "import/", {"file": file, "update": True}, format="multipart").json()

    assert "Row 2: “Age”: “Baby” is not one of the choices" in imported("Baby;;")["detail"]
    assert imported("adult;;no")["updated"] == 1
    assert said(entry) == {"Age": "Adult", "Diet": "Vegan"}


def test_the_event_file_has_questions_and_answers(asked):
    sign_up(asked, "A", "B", age="Youth", diet="Vegan")
    sign_up(asked, "C", age="Adult")
    other = make_organiser("Bram").organisation
    file = file_of(asked.event)
    asked.event.delete()
    upload_event(other, BY, io.BytesIO(file))
    copy = other.events.get()
    assert said(copy.entries.get()) == {"Age": "Youth", "Diet": "Vegan"}
    assert said(copy.sign_ups.get(state="single")) == {"Age": "Adult"}


def test_erasing_leaves_only_the_category(asked):
    event = asked.event
    singles = [sign_up(asked, name, age="Youth", diet="Vegan") for name in ("Els Bos", "Wim Kok")]
    sign_ups.pair_singles(*singles, BY)
    other = waiting_list.party_of(sign_up(asked, "C", "D", age="Adult", diet="As Els Bos"))[0].entry
    team = event.entries.get(number=1)
    erase_player(team.players[0], BY)
    assert [said(each) for each in (team, *singles)] == [{"Age": "Youth"}, {}, {}]
    assert said(other) == {"Age": "Adult", "Diet": "As …"}

    play_round(event)
    finish_event(event, BY)
    event.sign_ups.all().delete()
    assert has_contact_details(event)
    erase_contact_details(event, BY)
    assert (team.answers, said(team), said(other)) == ({asked.age: [asked.youth]}, {"Age": "Youth"}, {})
    assert not has_contact_details(event)


@pytest.mark.parametrize(
    ("adult", "warning", "then"),
    [
        (None, "“Adult” has 2 answers, which will be erased.", {}),
        ({"label": "Grown"}, "“Adult” has 2 answers, which will count for “Grown”.", {"Age": "Grown"}),
        ({"label": "Adult", "category": True}, "“Adult” is public, and 2 answers were", {"Age": "Adult"}),
    ],
)
def test_a_change_that_touches_answers_asks_first(asked, api, adult, warning, then):
    holders = sign_up(asked, "A", "B", age="Adult").entry, sign_up(asked, "C", age="Adult")
    choices = [{"key": asked.youth, "label": "Youth"}, {"label": "New"}] + (
        [adult | {"key": asked.adult}] if adult else []
    )
    refusal = send(api, "patch", f"questions/{asked.age}/", {"choices": choices}).json()
    assert (refusal["code"], warning in refusal["detail"]) == ("answered", True)
    assert [said(each) for each in holders] == [{"Age": "Adult"}] * 2
    changed = send(api, "patch", f"questions/{asked.age}/", {"choices": choices, "anyway": True}).json()
    assert changed["choices"][0] == {"key": asked.youth, "label": "Youth", "category": True, "prizes": 1}
    assert [said(each) for each in holders] == [then] * 2


def test_removing_a_question_with_answers_asks_first(asked, signed_in, api):
    entry = sign_up(asked, "A", "B", age="Adult", diet="Vegan").entry
    assert "“Diet” has 1 answer, which will be erased." in signed_in.post(f"{PAGES}{asked.diet}/remove/").text
    signed_in.post(f"{PAGES}{asked.diet}/remove/", {"anyway": "1"})
    assert api.delete(f"{API}questions/{asked.age}/").status_code == 409
    assert api.delete(f"{API}questions/{asked.age}/?anyway=true").status_code == 204
    entry.refresh_from_db()
    assert (entry.answers, [each["label"] for each in api.get(API + "questions/").json()]) == ({}, ["Lunch"])


def test_questions_are_added_and_moved(asked, signed_in, api):
    body = {"label": "Shirt", "kind": "choice", "choices": [{"label": "S"}, {"label": "L"}]}
    key = send(api, "post", "questions/", body).json()["key"]
    signed_in.post(f"{PAGES}{key}/move/", {"position": 1})
    assert [each["label"] for each in api.get(API + "questions/").json()] == ["Age", "Shirt", "Diet", "Lunch"]


@pytest.mark.parametrize(
    ("label", "kind", "labels", "cause"),
    [
        ("diet", "tick", [], "there already"),
        ("\u200b", "text", [], "cannot be empty"),
        ("Size", "choice", ["S"], "from 2 to 30"),
        ("Size", "choice", ["S", "s"], "there already"),
        ("Size", "text", ["S", "L"], "Only a question with choices"),
    ],
)
def test_a_bad_question_is_refused(asked, label, kind, labels, cause):
    with pytest.raises(BadInput, match=cause):
        questions.add_question(asked.event, BY, label, kind, choices=[{"label": each} for each in labels])


def test_a_volunteer_changes_no_category_of_a_finished_event(asked):
    entry, _other = (add_entry(asked.event, BY, NewEntry(names)) for names in ("AB", "CD"))
    play_round(asked.event)
    finish_event(asked.event, BY)
    with pytest.raises(Conflict, match="finished"):
        update_entry(entry, BY, answers={asked.age: "Youth"}, as_volunteer=True)
    assert said(entry) == {}


def test_a_form_that_was_open_while_an_answer_became_public_comes_back(asked, client):
    address = "/e/test-cup/register/"
    typed = {"player": "Els", "partner": "Wim", f"answer_{asked.age}": asked.adult, f"answer_{asked.diet}": "Vegan"}
    opened = client.get(address)
    choices = [{"key": asked.youth, "label": "Youth"}, {"key": asked.adult, "label": "Adult", "category": True}]
    questions.change_question(asked.event, BY, asked.age, choices=choices)
    again = client.post(address, typed | hidden_inputs(opened))
    for words in ("The questions have just changed", "Adult (category, public)", "Vegan"):
        assert words in again.text
    assert not asked.event.sign_ups.exists()
    questions.change_question(asked.event, BY, asked.lunch, position=0)
    client.post(address, typed | hidden_inputs(again))
    assert said(asked.event.entries.get()) == {"Age": "Adult", "Diet": "Vegan"}


def test_a_choice_that_is_gone_is_not_named_by_its_key(asked, client):
    page = client.post("/e/test-cup/register/", {"player": "Els", "partner": "Wim", f"answer_{asked.age}": "0badc0de"})
    assert ("no longer a choice" in page.text, "0badc0de" in page.text) == (True, False)


def test_an_open_page_of_a_question_keeps_a_choice_that_was_added_meanwhile(asked, signed_in):
    address = f"{PAGES}{asked.age}/"
    typed = fields_of(signed_in.get(address))
    questions.change_question(
        asked.event, BY, asked.age, choices=[*asked.event.questions[0]["choices"], {"label": "X"}]
    )
    signed_in.post(address, typed | {"label": "How old?"})
    asked.event.refresh_from_db()
    age = asked.event.questions[0]
    assert (age["label"], [each["label"] for each in age["choices"]]) == (
        "How old?",
        ["Youth", "Adult", "60 + up", "X"],
    )


def test_an_open_page_of_an_entry_keeps_the_answer_to_a_newer_question(asked, signed_in):
    entry, address = add_entry(asked.event, BY, NewEntry(["A", "B"])), "/manage/test-cup/entries/1/"
    typed = fields_of(signed_in.get(address))
    update_entry(entry, BY, answers={questions.add_question(asked.event, BY, "Bus", "tick")["key"]: True})
    signed_in.post(address, typed | {f"answer_{asked.diet}": "Halal"})
    assert said(entry) == {"Diet": "Halal", "Bus": "yes"}


@pytest.mark.parametrize("cell", ["-", "?", "n.v.t."])
def test_a_cell_that_says_nothing_changes_no_choice_or_tick(asked, cell):
    assert from_cells(asked.event, [(key, cell) for key in (asked.age, asked.lunch, asked.diet)]) == {asked.diet: cell}
