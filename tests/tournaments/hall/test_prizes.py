"""Categories' rankings and prizes, prizes' names, and the jury."""

from types import SimpleNamespace

import pytest

from tests.helpers import BY, enter, make_event, play_round, start_round
from tests.pdfs import text_of
from tests.tournaments.pages import hidden_inputs, url
from tournaments.domain.entries.attendance import set_withdrawn
from tournaments.domain.entries.entries import NewEntry, add_entry, delete_entry, update_entry
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.events.lifecycle import as_preset, finish_event
from tournaments.domain.hall import prize_giving, prizes
from tournaments.domain.hall.lists import ranked_lists
from tournaments.domain.registration.contact_details import erase_contact_details
from tournaments.domain.registration.questions import add_question, remove_question
from tournaments.domain.sharing.documents import picture_document
from tournaments.domain.sharing.events import SharedEvent
from tournaments.domain.sharing.prose import draft_article

API = "/api/v1/events/test-cup/"


@pytest.fixture
def cup(event):
    """The standings are 1, 3, 5, 7, 8, 6, 4, 2. Teams 4, 5 and 8 are youth, and the jury likes team 2."""
    for conceded, table in enumerate(start_round(event, [[[n], [n + 1]] for n in (1, 3, 5, 7)]).tables.with_details()):
        enter(table, 8, conceded)
    choices = [{"label": "Youth", "category": True, "prizes": 2}, {"label": "Adult"}]
    age = add_question(event, BY, "Age", "choice", choices=choices)
    for entry in event.entries.all():
        answer = "Youth" if entry.number in (4, 5, 8) else "Adult"
        update_entry(entry, BY, name=f"Squad{entry.number}", answers={age["key"]: answer})
    youth, jury = age["choices"][0]["key"], prizes.add_jury_prize(event, BY, "Best dressed")["key"]
    prizes.award_jury_prize(event, BY, jury, [2], "Those hats")
    prizes.name_prizes(event, BY, {"place-1": "Golden Pawn", f"category-{youth}-1": "Young Cup"})
    return SimpleNamespace(event=event, age=age["key"], youth=youth, jury=jury)


def known(client):
    answer = client.get(API + "prize-giving/").json()
    return [(prize["title"], [each["entry"] for each in prize["winners"]]) for prize in answer["prizes"]]


def reveal(event, times=1):
    for _ in range(times):
        prize_giving.reveal_prize(event, BY, event.prizes_revealed)


ALL = [
    ("Best dressed · Jury prize", [2]),
    ("Second place in Youth", [8]),
    ("Young Cup · First place in Youth", [5]),
    ("Third place", [5]),
    ("Second place", [3]),
    ("Golden Pawn · First place", [1]),
]


def test_a_category_has_its_own_ranking_which_a_hold_hides(cup, client):
    address = f"standings/?category={cup.youth}"
    rows = client.get(API + address).json()["rows"]
    assert [(row["rank"], row["entry"]) for row in rows] == [(1, 5), (2, 8), (3, 4)]
    for path in (address, *(f"standings.{kind}?category={cup.youth}" for kind in ("csv", "txt"))):
        text = text_of(client.get(f"/e/test-cup/{path}"))
        assert ("Squad8" in text, "Squad6" in text.split("Round 1\n")[0]) == (True, False), path
    assert client.get(API + "standings/?category=00000000").status_code == 404
    prize_giving.hold_standings(cup.event, BY)
    assert client.get(API + address).json()["rows"] == []
    assert "Squad8" not in client.get(f"/e/test-cup/{address}").text


def test_every_place_tells_the_same_prizes_also_after_erasing(cup, client, signed_in):
    assert known(client) == []
    finish_event(cup.event, BY)
    erase_contact_details(cup.event, BY)
    assert known(client) == ALL
    public = ["standings/", "screen/prizes/", "standings.txt", "standings.pdf", "standings.html"]
    staff = ["prize-giving/", "paper/certificates.pdf"]
    texts = {path: text_of(client.get(f"/e/test-cup/{path}")) for path in public}
    texts |= {path: text_of(signed_in.get(f"/manage/test-cup/{path}")) for path in staff}
    shared = SharedEvent(cup.event)
    texts["article"] = draft_article(shared.result)
    texts["picture"] = str(picture_document(shared.result, shared.face))
    for place, text in texts.items():
        for prize, winner in (("Best dressed", 2), ("Second place in Youth", 8), ("Young Cup", 5), ("Golden Pawn", 1)):
            after = " ".join(text.split()).partition(prize)[2]
            assert after.partition("Squad")[2][:1] == str(winner), (place, prize)


def test_prizes_become_public_one_by_one(cup, client):
    prize_giving.hold_standings(cup.event, BY)
    finish_event(cup.event, BY)
    for path in (API + "prizes/", API, "/e/test-cup/screen/prizes/", "/e/test-cup/standings/"):
        assert "Those hats" not in client.get(path).text
    for count in range(len(ALL)):
        assert known(client) == ALL[:count]
        reveal(cup.event)
    assert known(client) == ALL


def test_a_revealed_prize_gives_no_overall_place_away(cup, client):
    prize_giving.hold_standings(cup.event, BY)
    reveal(cup.event, 3)
    winners = [prize["winners"][0] for prize in client.get(API + "prize-giving/").json()["prizes"]]
    assert [(each["rank"], each["points"]) for each in winners] == [(None, None), (2, 6), (1, 26)]


def test_adding_or_removing_prizes_half_way_reveals_nothing(cup, client):
    event = cup.event
    prize_giving.hold_standings(event, BY)
    reveal(event, 3)
    prizes.remove_jury_prize(event, BY, cup.jury)
    assert known(client) == ALL[1:3]
    remove_question(event, BY, cup.age, anyway=True)
    assert known(client) == []
    reveal(event)
    prizes.add_jury_prize(event, BY, "Fair play")
    assert (known(client), event.prizes_revealed) == ([], 0)


def test_the_prize_giving_waits_for_the_jury_and_the_result_leaves_it_out(cup, client, signed_in):
    event = cup.event
    set_withdrawn(event.entries.get(number=2), BY)
    prize_giving.hold_standings(event, BY)
    finish_event(event, BY)
    with pytest.raises(Conflict, match="not chosen a winner"):
        reveal(event)
    assert "Choose the winner" in signed_in.get("/manage/test-cup/prize-giving/").text
    with pytest.raises(Conflict, match="wins no prize"):
        prizes.award_jury_prize(event, BY, cup.jury, [2])
    prizes.award_jury_prize(event, BY, cup.jury, [], as_volunteer=True)
    prize_giving.release_standings(event, BY)
    assert known(client) == ALL[1:]
    with pytest.raises(Conflict, match="finished"):
        prizes.award_jury_prize(event, BY, cup.jury, [3], as_volunteer=True)


def test_the_api_names_adds_and_awards(cup, api):
    def send(method, path, body=None):
        return getattr(api, method)(API + path, body, content_type="application/json")

    key = send("post", "prizes/", {"name": "Fair"}).json()["key"]
    send("patch", "prizes/", {"names": {key: "Fair play", "place-1": ""}})
    assert send("put", f"prizes/{key}/", {"entries": [99]}).status_code == 400
    assert send("put", f"prizes/{key}/", {"entries": [6, 4]}).json() == {"entries": [4, 6], "reason": ""}
    assert api.delete(f"{API}prizes/jury-{cup.jury}/").status_code == 204
    assert known(api) == [("Fair play · Jury prize", [4, 6]), *ALL[1:5], ("First place", [1])]
    with pytest.raises(BadInput, match="no prize with the key"):
        prizes.name_prizes(cup.event, BY, {"place-4": "Tin"})


def test_a_deleted_winner_leaves_the_prize_and_a_template_has_no_winners(cup):
    event = cup.event
    late = add_entry(event, BY, NewEntry(["Late", "Comer"]))
    prizes.award_jury_prize(event, BY, cup.jury, [2, late.number])
    delete_entry(late, BY)
    event.refresh_from_db()
    assert event.jury_prizes[0]["entries"] == [2]
    assert as_preset(event).settings["jury_prizes"] == [event.jury_prizes[0] | {"entries": []}]


def test_an_open_page_reveals_no_other_prize_than_its_button_names(cup, client, signed_in):
    address = "/manage/test-cup/prize-giving/"
    prize_giving.hold_standings(cup.event, BY)
    finish_event(cup.event, BY)
    opened = signed_in.get(address)
    assert "Reveal: Best dressed" in opened.text
    prizes.remove_jury_prize(cup.event, BY, cup.jury)
    step = url("prize-step", cup.event)
    signed_in.post(step, hidden_inputs(opened) | {"action": "reveal"})
    assert known(client) == []
    signed_in.post(step, hidden_inputs(signed_in.get(address)) | {"action": "reveal"})
    assert known(client) == ALL[1:2]


def test_every_place_says_why_the_second_of_a_category_wins_it(cup, client, signed_in):
    set_withdrawn(cup.event.entries.get(number=5), BY)
    finish_event(cup.event, BY)
    assert known(client)[1:3] == [("Second place in Youth", [4]), ("Young Cup · First place in Youth", [8])]
    for path in ("standings/", "standings.html"):
        assert "so the others move up" in client.get(f"/e/test-cup/{path}?category={cup.youth}").text, path
    assert [line.remark for line in ranked_lists(cup.event)[-1].lines] == [
        "Withdrawn",
        "Place 1 for the prizes",
        "Place 2 for the prizes",
    ]
    for path in ("prize-giving/", "paper/certificates.pdf"):
        text = " ".join(text_of(signed_in.get(f"/manage/test-cup/{path}")).split())
        assert "Place 2 in the standings" in text, path


@pytest.mark.parametrize("kind", ["csv", "txt"])
def test_a_categorys_download_has_its_own_name(cup, client, kind):
    response = client.get(f"/e/test-cup/standings.{kind}?category={cup.youth}")
    assert f"test-cup-youth.{kind}" in response["Content-Disposition"]


def test_a_jury_prize_does_not_get_the_name_of_another(cup):
    other = prizes.add_jury_prize(cup.event, BY, "Fair play")["key"]
    with pytest.raises(BadInput, match="there already"):
        prizes.name_prizes(cup.event, BY, {f"jury-{other}": "best dressed"})


def test_level_entries_share_a_categorys_prize(cup, client):
    enter(cup.event.rounds.get().tables.with_details().get(number=3), 8, 3, reason="Misread", replaces=1)
    update_entry(cup.event.entries.get(number=7), BY, answers={cup.age: "Youth"})
    finish_event(cup.event, BY)
    assert [each for each in known(client) if "Youth" in each[0]] == [
        ("Young Cup · First place in Youth (shared)", [5, 7])
    ]


def test_a_category_follows_groups_and_a_knock_out(organiser, client):
    stages = [{"format": "round-robin", "groups": 2}, {"format": "knock-out", "qualifiers": 4}]
    event = make_event(organiser, adapt={"stages": stages})
    choices = [{"label": "Youth", "category": True}, {"label": "Adult"}]
    age = add_question(event, BY, "Age", "choice", choices=choices)
    for entry in event.entries.filter(number__in=(2, 3, 6, 8)):
        update_entry(entry, BY, answers={age["key"]: "Youth"})
    query = f"?category={age['choices'][0]['key']}"
    for _round in range(5):
        play_round(event)
        overall, youth = (
            [row["entry"] for row in client.get(f"{API}standings/{each}").json()["rows"]] for each in ("", query)
        )
        assert youth == [number for number in overall if number in (2, 3, 6, 8)]
        for path in (f"standings/{query}", f"standings/{query}&stage=1", f"standings.html{query}", "screen/standings/"):
            assert client.get(f"/e/test-cup/{path}").status_code == 200
    finish_event(event, BY)
    assert known(client)[0] == ("First place in Youth", youth[:1])
