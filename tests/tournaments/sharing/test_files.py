"""The picture, the text, the web page and the PDF: what they say, who gets them, and how often they are set."""

import html
import io
import re
from dataclasses import replace

import pytest
from django.utils import timezone
from PIL import Image

from tests.helpers import BY, FOUR_TABLES, enter, make_event, play_round, start_round
from tests.pdfs import pages_of
from tests.tournaments.club import Club, hold
from tests.tournaments.pages import url
from tests.tournaments.sharing.conftest import ODD_NAME
from tournaments.demo.face import give_face
from tournaments.documents import Document
from tournaments.domain.championships.compute import update_season_standings
from tournaments.domain.events.lifecycle import finish_event
from tournaments.domain.face import Face
from tournaments.domain.hall.prize_giving import has_rounds_left, reveal_prize
from tournaments.domain.players.erasing import erase_player
from tournaments.domain.sharing import documents, games
from tournaments.domain.sharing.events import SharedEvent
from tournaments.domain.standings.compute import update_standings
from tournaments.models import Event

FILE = "/api/v1/events/dorpsavond/standings."
KINDS = ("png", "pdf", "html", "txt")


def words_of(response):
    if response["Content-Type"] == "application/pdf":
        return " ".join(pages_of(response.content))
    if response["Content-Type"].startswith("text/html"):
        return html.unescape(re.sub(r"<style>.*?</style>|<[^>]*>", " ", response.text, flags=re.DOTALL))
    return response.text


def on_the_picture(event, number=1, **options):
    """The picture's layout as a PDF, from which its words can be read."""
    event.refresh_from_db()
    shared = SharedEvent(event, **options)
    (page,) = pages_of(documents.picture_document(shared.result, shared.face, number).pdf())
    return page


@pytest.fixture
def settings_of_type(monkeypatch):
    """Notes each time that Typst is started."""
    started = []
    pictures, pdf = Document.pictures, Document.pdf
    monkeypatch.setattr(Document, "pictures", lambda self, ppi: started.append("png") or pictures(self, ppi))
    monkeypatch.setattr(Document, "pdf", lambda self: started.append("pdf") or pdf(self))
    return started


def test_every_form_has_the_order_of_the_standings_with_names_as_typed(evening, client):
    names = [row["name"] for row in client.get(FILE[:-1] + "/").json()["rows"]]
    assert names[:4] == [ODD_NAME, "Team 3", "Team 5", "Team 7"]
    forms = {kind: words_of(client.get(FILE + kind)) for kind in KINDS[1:]} | {"png": on_the_picture(evening)}
    for kind, words in forms.items():
        assert re.search(".*".join(map(re.escape, names)), words, re.DOTALL), kind
        assert re.search(r"(?is)poedelprijs:?\s+Team 2", words), kind
        assert "Pawn difference: +7" in words, kind
        assert "8 teams · 1 round · 4 games" in words, kind
    for kind in ("pdf", "html"):
        assert "Player 3a & Player 3b" in forms[kind]
        assert re.search(r"(?s)Round 1.*Table 2\s+Team 3\s+8 \(26 pts\)\s+Team 4\s+3 \(6 pts\)", forms[kind])
        assert re.search(r"Second place\s+Team 3", forms[kind])


def test_the_picture_is_upright_and_the_web_page_needs_no_other_file(evening, client):
    give_face(evening, BY)
    answer = client.get(FILE + "png", headers={"Accept": "image/png"})
    picture = Image.open(io.BytesIO(answer.content))
    assert (answer["Content-Type"], picture.format, picture.width) == ("image/png", "PNG", 1080)
    assert 1350 <= picture.height <= 2400
    assert "Café De Bedachte Boer" in on_the_picture(evening)
    page = client.get(FILE + "html")
    assert [address[:15] for address in re.findall(r'(?:src|<link [^>]*href)="([^"]*)', page.text)] == [
        "data:,",
        *["data:image/png;"] * 4,
    ]
    assert not re.search(r"<script|url\(|@import|<b>", page.text)
    assert page["Content-Security-Policy"].startswith("default-src 'none'")


def test_a_long_list_is_spread_over_pictures_and_nobody_is_left_out(organiser, evening, client):
    result = SharedEvent(evening).result
    for count in (0, 8, 20, 21, 37, 38, 200):
        ranges = documents.picture_ranges(replace(result, lines=result.lines[:1] * count))
        assert [index for each in ranges for index in each] == list(range(count))
        assert max(map(len, ranges)) <= documents.ON_A_LATER_ONE
    event = make_event(organiser, 22)
    play_round(event)
    first, second = on_the_picture(event), on_the_picture(event, 2)
    assert "… and 7 more" in first
    assert sorted(map(int, re.findall(r"Team (\d+)", first + second))) == list(range(1, 23))
    statuses = [client.get(f"/api/v1/events/test-cup/standings.png?page={page}").status_code for page in (2, 3, 0)]
    assert statuses == [200, 404, 400]


def test_what_is_too_long_for_a_form_is_said_to_be_left_out(evening, monkeypatch):
    monkeypatch.setattr(games, "MOST_TABLES_LISTED", 3)
    monkeypatch.setattr(documents, "MOST_LINES_IN_A_PDF", 6)
    words = " ".join(pages_of(documents.pdf(SharedEvent(evening).result, Face())))
    assert "… and 2 more" in words
    assert "too many tables" in words
    assert "Table 1" not in words


@pytest.mark.parametrize("kind", ["pdf", "html"])
def test_the_legend_explains_only_what_occurs(evening, organiser, client, kind):
    def explained(slug):
        words = " ".join(words_of(client.get(f"/api/v1/events/{slug}/standings.{kind}")).split())
        meanings = (
            "own pawns home",
            "More is better",
            "is for a bye",
            "no result yet",
            "did not take part",
            "is shared",
        )
        return [meaning for meaning in meanings if meaning in words]

    assert explained("dorpsavond") == ["own pawns home"]
    start_round(make_event(organiser, 5))
    assert explained("test-cup") == ["is for a bye", "no result yet", "is shared"]


def test_a_round_is_shared_as_it_stood_and_without_prizes(organiser, client):
    event = make_event(organiser, 8, "village")
    file = "/api/v1/events/test-cup/standings.txt"
    assert client.get(file).status_code == 404
    for table in start_round(event, FOUR_TABLES).tables.with_details():
        enter(table, 8, table.number)
    enter(start_round(event).tables.first(), 8, 0)
    assert "Standings during round 2" in client.get(file).text
    assert "Round 2\nTable 1: " in client.get(file).text
    assert "R2" in on_the_picture(event)
    finish_event(event, BY, anyway=True)
    first = client.get(f"{file}?after=1").text
    assert "Standings after round 1" in first
    assert "1. 🥇 Team 1 – 26" in first
    assert "Poedelprijs" not in first
    assert "Poedelprijs" in client.get(file).text
    assert [client.get(f"{file}?{query}").status_code for query in ("stage=1", "stage=2", "after=x")] == [200, 404, 400]


@pytest.mark.parametrize(
    ("preset", "entries"),
    [("nk-final", 8), ("dog-groups", 6), ("knock-out", 5), ("club-evening", 9), ("dog-qualifier", 8)],
)
def test_every_kind_of_event_is_set_from_before_its_first_round_to_its_end(organiser, api, preset, entries):
    event = make_event(organiser, entries, preset)
    assert "Standings" in words_of(api.get("/api/v1/events/test-cup/standings.pdf"))
    while has_rounds_left(event):
        play_round(event)
    finish_event(event, BY)
    rows = api.get("/api/v1/events/test-cup/standings/").json()["rows"]
    assert re.search(rf"WINNERS? {rows[0]['name']}\b", on_the_picture(event))
    pdf = words_of(api.get("/api/v1/events/test-cup/standings.pdf"))
    assert all(row["name"] in pdf for row in rows)
    assert f"Round {event.rounds.count()} Table 1" in pdf
    article = api.get("/api/v1/events/test-cup/article/").json()["text"]
    assert article.startswith(f"Test cup won by {rows[0]['name']}")
    assert ("The final against" in article) == event.stages.last().is_knock_out
    assert ("top score" in article, "biggest win" in article) == (False, True)


def test_the_winner_is_the_one_who_gets_the_prize_when_the_leader_withdrew(evening, client):
    evening.entries.filter(number=1).update(withdrawn_at=timezone.now())
    Event.objects.update(revision=evening.revision + 1)
    update_standings(Event.objects.get())
    text = client.get(FILE + "txt").text
    assert "The winner: Team 3" in text
    assert f"1. {ODD_NAME} – 26 (Withdrawn" in text
    assert re.search(r"WINNER Team 3.*Whoever withdrew.*Withdrawn", on_the_picture(evening))
    assert re.search(r"(?s)card winner.*?<h2><a [^>]*>Team 3<", client.get(url("standings", evening)).text)


def test_a_file_is_set_once_and_then_answers_304(evening, client, api, settings_of_type):
    for kind in KINDS:
        first = client.get(FILE + kind)
        assert client.get(FILE + kind, headers={"If-None-Match": first["ETag"]}).status_code == 304
        for again in (client.get(f"{FILE}{kind}?x=1"), client.get(url("standings-export", evening, kind))):
            assert again.content == first.content
            assert again["Content-Disposition"] == f'inline; filename="dorpsavond.{kind}"'
        assert "private" in api.get(FILE + kind)["Cache-Control"]
    assert settings_of_type == ["png", "pdf"]


def test_a_correction_and_an_erasure_reach_every_file(evening, client):
    def all_files(earlier=None):
        tags = {kind: {"If-None-Match": earlier[kind]["ETag"]} if earlier else {} for kind in KINDS}
        files = {kind: client.get(FILE + kind, headers=tags[kind]) for kind in KINDS}
        assert {answer.status_code for answer in files.values()} == {200}
        assert not earlier or files["png"].content != earlier["png"].content
        return files

    before = all_files()
    enter(evening.rounds.get().tables.get(number=1), 8, 6, reason="Misread", replaces=1)
    corrected = all_files(before)
    assert "The winner: Team 3" in corrected["txt"].text
    assert "Player 3a" in words_of(corrected["pdf"])
    erase_player(evening.entries.get(number=3).players[0], BY)
    erased = all_files(corrected)
    for kind in ("pdf", "html"):
        assert "Player 3a" not in words_of(erased[kind])
        assert "Anonymous & Player 3b" in words_of(erased[kind])


def test_a_hold_closes_every_file_to_the_public_and_staff_get_only_the_prizes_that_are_revealed(evening, client, api):
    tags = {kind: client.get(FILE + kind)["ETag"] for kind in KINDS}
    hold(evening)
    for kind in KINDS:
        for address in (FILE + kind, f"{FILE}{kind}?after=1", url("standings-export", evening, kind)):
            assert client.get(address).status_code == 404
            assert client.get(address, headers={"If-None-Match": tags[kind]}).status_code == 404
    assert "only staff see this" in on_the_picture(evening, staff=True)
    assert "Poedelprijs" not in words_of(api.get(FILE + "html"))
    reveal_prize(evening, BY, 0)
    for_staff = words_of(api.get(FILE + "html"))
    assert ("Poedelprijs" in for_staff, "Third place" in for_staff) == (True, False)
    assert client.get(FILE + "html").status_code == 404
    hold(evening, False)
    assert "only staff" not in client.get(FILE + "txt").text


def test_a_season_is_shared_without_its_held_events_and_is_final_only_when_asked(organiser, client, api, signed_in):
    club = Club(organiser)
    first, second = club.evening({"Ada+Bo": 30, "Cas+Dirk": 20}), club.evening({"Ada+Cas": 10, "Bo+Dirk": 77})
    season = club.season(first, second)
    file = "/api/v1/championships/winter/standings."
    text = client.get(file + "txt").text
    assert "Standings after 2 events" in text
    assert "1. 🥇 Bo – 107\n2. 🥈 Dirk – 97" in text
    assert "The winner: Bo" in client.get(file + "txt?final=true").text
    assert re.search(r"Bo 30 77 107.*First place in each event", words_of(client.get(file + "pdf")))
    assert [client.get(file + kind).status_code for kind in ("png", "html", "csv", "xlsx", "exe")] == [200] * 4 + [404]

    hold(second)
    assert not re.search(r"\b(77|107)\b", client.get(file + "txt").text)
    update_season_standings(type(season).objects.get())
    own = f"/championships/{season.pk}/"
    for reader, address in ((client, file), (client, "/c/winter/standings."), (signed_in, own + "standings.")):
        words = words_of(reader.get(address + "html?final=true"))
        assert "Standings after 1 event" in words
        assert not re.search(r"\b(77|107)\b", words)
    assert "107" not in signed_in.get(own + "share/").context["text"]
    assert "only staff see this" in api.get(file + "txt").text
    type(season).objects.update(public=False)
    assert (client.get(file + "txt").status_code, api.get(file + "txt").status_code) == (404, 200)
