"""A list that comes in again, with corrections. All names are made up."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.browser import PHONE, assert_usable, press
from tests.helpers import BY, make_event, play_round
from tests.tournaments.api import BASE, teams
from tests.tournaments.pages import as_shown, url
from tournaments.domain.entries.entries import NewEntry, add_entry, update_entry
from tournaments.domain.entries.names import entry_names
from tournaments.domain.players.erasing import erase_player
from tournaments.models import Player

HEADINGS = "Speler 1;Speler 2;E-mail\n"
FIRST = HEADINGS + "Bart Huisman;Jolanda Brinkmna;bart@example.org\nKoen Vlot;Elly Vlot;koen@example.org\n"
CORRECTED = FIRST.replace("Brinkmna", "Brinkman")


@pytest.fixture
def event(organiser):
    return make_event(organiser, entries=0)


def send(api, text, route="import/", **options):
    file = SimpleUploadedFile("list.csv", text.encode())
    return api.post(BASE + route, {"file": file, **options}, format="multipart")


def preview(client, event, text):
    return client.post(url("import", event), {"pasted": text})


def save(client, event, shown, **answers):
    context = shown.context
    sent = as_shown(context["form"], context["known_form"], context["choices_form"])
    sent |= {"sheet": context["packed"], "previewed": context["previewed"], "save": ""}
    return client.post(url("import", event), sent | answers, follow=True)


def line_ups(event):
    return {number: " & ".join(listing.players) for number, listing in entry_names(event).items()}


def test_the_page_shows_a_corrected_name_and_then_corrects_it(event, api, signed_in):
    send(api, FIRST)
    player = Player.objects.get(name="Jolanda Brinkmna")
    shown = preview(signed_in, event, CORRECTED)
    assert "<del>Jolanda Brinkmna</del>" in shown.text
    assert line_ups(event)[1] == "Bart Huisman & Jolanda Brinkmna"
    assert "1 entry was changed." in save(signed_in, event, shown).text
    assert line_ups(event) == {1: "Bart Huisman & Jolanda Brinkman", 2: "Koen Vlot & Elly Vlot"}
    assert Player.objects.get(name="Jolanda Brinkman") == player


def test_the_api_corrects_only_when_asked_and_never_doubles(event, api):
    send(api, FIRST)
    refused = send(api, CORRECTED)
    assert (refused.status_code, refused.json()["detail"][:6]) == (400, "Row 2:")
    plan = send(api, CORRECTED, "import/preview/").json()
    assert plan["updates"][0]["differences"] == [
        {"field": "player", "old": "Jolanda Brinkmna", "new": "Jolanda Brinkman"}
    ]
    answer = send(api, CORRECTED, update=True, digest=plan["digest"])
    assert answer.json() == {"added": 0, "already_there": 2, "updated": 1}
    assert list(event.entries.values_list("name", flat=True)) == [
        "Bart Huisman & Jolanda Brinkman",
        "Koen Vlot & Elly Vlot",
    ]
    assert send(api, CORRECTED, update=True, digest=plan["digest"]).json()["code"] == "stale"


def test_details_change_only_when_asked_and_an_empty_cell_erases_nothing(event, api):
    send(api, FIRST)
    update_entry(event.entries.get(number=1), BY, paid=True, phone="0600000001")
    again = "Team;Spelers;E-mail;Tel;Betaald\nDe Azen;Jolanda Brinkmna & Bart Huisman;new@example.org;;nee"
    details = event.entries.values_list("name", "email", "phone", "paid")
    before = details.first()
    assert "which stays as it is" in send(api, again).json()["notes"][0]
    assert details.first() == before
    send(api, again, update=True)
    assert details.first() == ("De Azen", "new@example.org", "0600000001", True)
    assert line_ups(event)[1] == "Bart Huisman & Jolanda Brinkmna"


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("1;;Jan Smit;Ria Kok;", {1: "Jan Smit & Ria Kok"}),
        (";De Azen;Ria Kok;Els Bos;", {1: "Ria Kok & Els Bos"}),
        (";;Ria Kok;Jan Smit;jan@example.org", {1: "Jan Smit & Ria Kok"}),
        ("1;De Azen;Cor Dam;Ria Kok;", {1: "Cor Dam & Ria Kok"}),
        ("7;;Jan Smit;Els Bos-Kok;", {1: "Jan Smit & Els Bos-Kok"}),
        (";;Jan Smit;Ria Kok;", {1: "Jan Smit & Els Bos", 2: "Jan Smit & Ria Kok"}),
        (";;Cor Dam;Ria Kok;jan@example.org", {1: "Jan Smit & Els Bos", 2: "Cor Dam & Ria Kok"}),
        ("1;;Cor Dam;Ria Kok;", {1: "Jan Smit & Els Bos"}),
        (";De Azen;Cor Dam;Ria Kok;", {1: "Jan Smit & Els Bos"}),
    ],
)
def test_it_takes_two_signs_to_take_a_row_for_an_entry(event, api, row, expected):
    add_entry(event, BY, NewEntry(["Jan Smit", "Els Bos"], "De Azen", email="jan@example.org"))
    send(api, f"Nr;Team;Speler 1;Speler 2;E-mail\n{row}", update=True)
    assert line_ups(event) == expected


def test_individuals_with_like_names_are_one_person_only_by_number_or_address(organiser, api):
    event = make_event(organiser, 0, "club-evening")
    send(api, "Nr;Naam\n1;Jan Smit\n2;Els Bso")
    send(api, "Nr;Naam\n;Jan Smid\n2;Els Bos", update=True)
    assert line_ups(event) == {1: "Jan Smit", 2: "Els Bos", 3: "Jan Smid"}


def test_namesakes_keep_their_own_addresses_when_the_rows_change_order(organiser, api):
    make_event(organiser, 0, "club-evening")
    rows = ["Jan Smit;one@example.org", "Jan Smit;other@example.org"]
    send(api, "\n".join(["Naam;E-mail", *rows]))
    assert send(api, "\n".join(["Naam;E-mail", *rows[::-1]]), "import/preview/").json()["unchanged"] == 2


@pytest.fixture
def last_year(organiser, event):
    """Jan Smit plays in both events."""
    earlier = make_event(organiser, entries=0, name="Last year")
    jan = add_entry(earlier, BY, NewEntry(["Jan Smit", "Ans Mol"])).players[0]
    add_entry(event, BY, NewEntry([jan, "Els Bos"]))
    return earlier


@pytest.mark.parametrize("way", ["page", "api"])
@pytest.mark.parametrize(
    ("meaning", "now", "then"),
    [("", "Jan Smit", "Jan Smit"), ("spelling", "Jan Smid", "Jan Smid"), ("another-person", "Jan Smid", "Jan Smit")],
)
def test_a_like_name_reaches_other_events_only_if_the_organiser_says_so(
    event, last_year, api, signed_in, way, meaning, now, then
):
    text = "Spelers\nJan Smid & Els Bos"
    if way == "api":
        send(api, text, update=True, names_in_doubt=meaning)
    else:
        jan = Player.objects.get(name="Jan Smit")
        save(signed_in, event, preview(signed_in, event, text), **{f"meaning_{jan.pk}": meaning})
    assert (line_ups(event), line_ups(last_year)) == ({1: f"{now} & Els Bos"}, {1: f"{then} & Ans Mol"})


def test_another_partner_changes_this_event_only_and_may_be_a_known_player(event, last_year, signed_in):
    save(signed_in, event, preview(signed_in, event, "Nr;Spelers\n1;Els Bos & Ans Mol"))
    assert (line_ups(event), line_ups(last_year)) == ({1: "Ans Mol & Els Bos"}, {1: "Jan Smit & Ans Mol"})
    assert Player.objects.get(name="Ans Mol").memberships.count() == 2


def test_an_old_list_does_not_bring_an_erased_player_back(event, api):
    listed = "Nr;Spelers;E-mail\n1;Jan Smit & Els Bos;jan@example.org"
    send(api, listed)
    erase_player(Player.objects.get(name="Jan Smit"), BY)
    assert "has an erased player" in send(api, listed, update=True).json()["notes"][0]
    assert (Player.objects.filter(name="Jan Smit").count(), event.entries.get().email) == (0, "")


def test_cancelled_entries_are_dropped_and_missing_ones_only_if_ticked(organiser, signed_in):
    event = make_event(organiser, entries=6)
    update_entry(event.entries.get(number=2), BY, paid=True)
    shown = preview(signed_in, event, "Team;Status\nTeam 1;Cancelled\nTeam 2;Cancelled\nTeam 3;Cancelled\nTeam 4;OK")
    assert "3 entries are dropped" in shown.text
    save(signed_in, event, shown, leave=[3], drop=[4, 5])
    left = {entry.number: bool(entry.withdrawn_at) for entry in event.entries.all()}
    assert left == {2: True, 3: False, 4: False, 6: False}


def test_the_api_drops_what_it_is_told_and_keeps_results(organiser, api):
    event = make_event(organiser, entries=4)
    play_round(event)
    text = "Team;Status\nTeam 1;Cancelled\nTeam 2;\nTeam 3;"
    plan = send(api, text, "import/preview/").json()
    assert (plan["cancelled"], plan["missing"][0]["number"]) == (
        [{"number": 1, "name": "Team 1", "withdraws": True}],
        4,
    )
    assert "“1 Team 1” is still in the event." in send(api, text).json()["notes"]
    assert send(api, text, drop=[1, 4]).json()["dropped"] == 2
    assert list(event.entries.filter(withdrawn_at=None).values_list("number", flat=True)) == [2, 3]


def test_a_change_can_be_left_out(event, api, signed_in):
    send(api, FIRST)
    assert "Nothing has changed" in save(signed_in, event, preview(signed_in, event, CORRECTED), leave=[1]).text


def test_a_preview_that_is_out_of_date_is_shown_again(event, api, signed_in):
    send(api, FIRST)
    shown = preview(signed_in, event, CORRECTED)
    update_entry(event.entries.get(number=2), BY, email="desk@example.org")
    assert "this preview is new" in save(signed_in, event, shown).text
    assert event.entries.get(number=2).email == "desk@example.org"


def test_the_preview_names_scores_cancelled_rows_and_overbooking(organiser, signed_in):
    event = make_event(organiser, entries=0, capacity=1)
    text = "Spelers;Punten;Status\nAns & Bep;26;\nCor & Dik;8;Cancelled\nEls & Fie;4;"
    assert preview(signed_in, event, text).context["plan"].notes == [
        "Scores are not imported (Punten). Results are entered at the score desk.",
        "Row 3: not entered, because it is marked “Cancelled”.",
        "With this list the event has 2 entries, for 1 places.",
    ]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_our_own_dutch_download_reads_back_the_same(organiser, event, api, signed_in, kind):
    names = ["-4 Achteruit", "De Schuivers", "=Gelijk", "'t Pionnetje"]
    source = make_event(organiser, entries=0, name="Source")
    for number, name in enumerate(names):
        add_entry(
            source, BY, NewEntry([f"Ans {number}", f"Bep {number}"] if number else [], name, phone="+31600000001")
        )
    download = signed_in.get(url("entries-export", source, kind), HTTP_ACCEPT_LANGUAGE="nl").content
    for _twice in range(2):
        api.post(f"{BASE}import/", {"file": SimpleUploadedFile("list", download)}, format="multipart")
    assert list(event.entries.values_list("name", "phone")) == [(name, "+31600000001") for name in names]
    assert line_ups(event) == line_ups(source)


def test_a_list_of_more_than_a_thousand_players_comes_in_again(event, api):
    send(api, teams(600))
    assert send(api, teams(601)).json() == {"added": 1, "already_there": 600}


def test_a_corrected_list_is_looked_over_and_saved_on_a_phone(organiser, event, api, visit):
    send(api, FIRST)
    page = visit(url("import", event), PHONE, organiser)
    page.get_by_label("Or paste the cells").fill(HEADINGS + "Bart Huisman;Jolanda Brinkman;\nAns Mol;Bep Mol;")
    press(page, "Show the preview")
    page.get_by_label("Delete").check()
    assert_usable(page)
    page.get_by_role("button", name="Save these changes").last.click()
    page.get_by_text("1 entry was added. 1 entry was changed. 1 entry was dropped.").wait_for()
    assert line_ups(event) == {1: "Bart Huisman & Jolanda Brinkman", 3: "Ans Mol & Bep Mol"}
