import pytest
from django.test import Client

from games import engine
from keezen_site.backup.players_pages import PresentPages
from referee.domain.logs.logs import upload_log
from tests.helpers import BY, enter, make_organiser
from tests.pdfs import scanned, text_of
from tests.tournaments.ratings.evenings import NAMES, entered, evening, imported, play, player, rated
from tests.tournaments.transfer.files import file_of, upload
from tournaments.domain.careers.handing_out import cards_in_parts
from tournaments.domain.entries.attendance import substitute
from tournaments.domain.errors import Conflict
from tournaments.domain.events.lifecycle import finish_event
from tournaments.domain.events.settings import update_event
from tournaments.domain.hall.prize_giving import hold_standings
from tournaments.domain.players.erasing import erase_player
from tournaments.domain.players.merging import merge_namesakes, merge_players
from tournaments.domain.players.pages import give_link, make_private, make_public, page_of, replace_link
from tournaments.models import PlayerPage, Table

ANS, BERT, COR, DINI = NAMES


def link(organiser, name, public=False):
    page = give_link(player(organiser, name))
    if public:
        make_public(page)
    return page_of(page.player)


def own(page):
    return Client().get(f"/api/v1/own-page/{page.secret}/").json()


def scores(people):
    return {each["name"]: tuple(each["score"][key] for key in ("won", "drawn", "lost")) for each in people}


def test_the_page_has_events_partners_opponents_and_the_rating(organiser, client):
    imported(organiser, {ANS: 20, COR: 30})
    evening(organiser, (8, 3), (4, 4), (1, 8), (8, 2))
    evening(organiser, (8, 3), names=[ANS, COR, BERT, DINI])
    evening(organiser, (0, 8), simulated=True)
    rated()
    page = link(organiser, ANS)
    career = own(page)
    assert [(each["place"], each["partners"]) for each in career["events"]] == [(2, []), (1, [BERT]), (1, [COR])]
    assert scores(career["partners"]) == {BERT: (2, 1, 1), COR: (1, 0, 0)}
    assert scores(career["opponents"]) == {DINI: (3, 1, 1), COR: (2, 1, 1), BERT: (1, 0, 0)}
    assert (career["rating"]["games"], career["rating"]["rank"], career["public"]) == (5, None, False)
    answer = client.get(f"/me/{page.secret}/")
    assert all(text in answer.text for text in ("Long ago", "Won 3 of 5 games.", "Too early to say", "noindex"))
    assert "no-store" in answer["Cache-Control"]


def test_the_page_says_why_results_from_a_spreadsheet_give_no_rating(organiser, client):
    imported(organiser, {ANS: 20, COR: 30})
    assert "Results from a spreadsheet have no games." in client.get(f"/me/{link(organiser, ANS).secret}/").text


def test_a_held_or_unfinished_event_shows_on_no_page(organiser):
    play(entered(organiser), (8, 3))
    hold_standings(evening(organiser, (8, 3)), BY)
    career = own(link(organiser, ANS))
    assert (career["events"], career["score"]["games"], career["opponents"]) == ([], 0, [])


def test_the_player_agrees_and_takes_that_back(organiser, client):
    evening(organiser, (8, 3))
    page = link(organiser, ANS)
    client.post(f"/me/{page.secret}/", {"public": "yes"})
    key = own(page)["public_key"]
    addresses = (f"/p/{key}/", f"/api/v1/public-players/{key}/")
    assert all(ANS in (text := client.get(each).text) and page.secret not in text for each in addresses)
    client.post(f"/me/{page.secret}/", {"public": "no"})
    assert [client.get(each).status_code for each in addresses] == [404, 404]

    api = f"/api/v1/own-page/{page.secret}/"
    assert client.patch(api, {}, "application/json").status_code == 400
    assert client.patch(api, {"public": True}, "application/json").json()["public_key"] not in (None, key)


def test_a_public_page_names_only_those_who_agree_now(organiser, client):
    evening(organiser, (8, 3))
    rated()
    key = link(organiser, ANS, public=True).public_key
    link(organiser, BERT), link(organiser, COR, public=True)

    def named():
        texts = [client.get(each).text for each in (f"/p/{key}/", f"/api/v1/public-players/{key}/")]
        return [[name for name in NAMES if name in text] for text in texts]

    assert named() == [[ANS, COR]] * 2
    make_private(player(organiser, COR))
    assert named() == [[ANS]] * 2


def test_replacing_a_link_ends_it_and_the_consent(organiser, signed_in):
    old = link(organiser, ANS, public=True)
    signed_in.post(f"/players/{old.player_id}/link/", {"action": "replace"})
    new = page_of(old.player)
    assert [Client().get(each).status_code for each in (f"/me/{old.secret}/", f"/p/{old.public_key}/")] == [404, 404]
    assert new.public_key is None
    assert f"/me/{new.secret}/" in signed_in.get(f"/players/{old.player_id}/").text
    with pytest.raises(Conflict):
        make_public(old)


def test_the_organiser_gives_and_ends_links_through_the_api(organiser, api):
    address = f"/api/v1/players/{player(organiser, ANS).pk}/"
    assert api.get(f"{address}link/").status_code == 404
    given = api.post(f"{address}link/").json()
    assert given == api.post(f"{address}link/").json() == api.get(f"{address}link/").json()
    make_public(PlayerPage.objects.get())
    api.delete(f"{address}consent/")
    assert api.get(f"{address}link/").json() == given
    assert api.post(f"{address}link/replace/").json()["link"] != given["link"]
    api.delete(f"{address}link/")
    assert not PlayerPage.objects.exists()


def test_wrong_links_are_throttled(organiser, client):
    assert [client.get(f"/me/wrong{number}/").status_code for number in range(32)][29:] == [404, 429, 429]


def test_links_are_handed_out_for_one_event_or_all(organiser, signed_in, api):
    event = evening(organiser, (8, 3))
    entered(organiser, ["Els Ros", "Fons Tol"])
    entered(organiser, ["Made Up", "Also Made Up"], simulated=True)
    signed_in.post(f"/players/links/?event={event.slug}")
    cards = signed_in.get("/players/links.pdf")
    assert all(name in text_of(cards) for name in NAMES)
    [sheet] = cards_in_parts(list(PlayerPage.objects.all()), "http://testserver")[0].pictures(150)
    assert scanned(sheet) == {f"http://testserver/me/{page.secret}/" for page in PlayerPage.objects.all()}
    assert len(api.post("/api/v1/players/links/").json()) == 6
    assert len(api.get("/api/v1/players/links.csv").text.splitlines()) == 7


@pytest.mark.parametrize(
    ("kept", "gone", "link_of", "is_public"),
    [
        ("public", "public", "kept", True),
        ("public", "private", "kept", False),
        ("private", "public", "kept", False),
        ("public", None, "kept", False),
        (None, "public", "gone", False),
    ],
)
def test_a_merge_leaves_one_link_and_needs_both_consents(organiser, kept, gone, link_of, is_public):
    states = {"kept": kept, "gone": gone}
    pages = {name: link(organiser, name, state == "public") for name, state in states.items() if state}
    merge_players(player(organiser, "kept"), player(organiser, "gone"), BY)
    left = PlayerPage.objects.get()
    assert (left.player.name, left.secret, bool(left.public_key)) == ("kept", pages[link_of].secret, is_public)


def test_three_namesakes_keep_one_link(organiser):
    oldest, *others = (organiser.organisation.players.create(name=ANS) for _ in range(3))
    secrets = [give_link(other).secret for other in others]
    merge_namesakes(organiser.organisation, BY)
    assert list(PlayerPage.objects.values_list("player", "secret")) == [(oldest.pk, secrets[0])]


def test_erasing_ends_both_pages_and_the_name_on_those_of_others(organiser, client):
    evening(organiser, (8, 3))
    page, other = link(organiser, ANS, public=True), link(organiser, COR, public=True)
    assert ANS in client.get(f"/p/{other.public_key}/").text
    erase_player(page.player, BY)
    assert list(PlayerPage.objects.all()) == [other]
    assert ANS not in client.get(f"/p/{other.public_key}/").text
    with pytest.raises(Conflict):
        give_link(page.player)


def test_links_stay_when_an_event_comes_back_and_do_not_travel_with_it(organiser):
    event, page = evening(organiser, (8, 3)), link(organiser, ANS, public=True)
    upload(make_organiser("Bram"), file_of(event))
    upload(organiser, file_of(event), replace=True)
    assert list(PlayerPage.objects.values_list("secret", "public_key")) == [(page.secret, page.public_key)]


def test_a_restore_revives_no_link_and_no_consent(organiser):
    old = [link(organiser, name, public=True) for name in (ANS, BERT, COR)]
    new = replace_link(old[0].player)
    make_private(old[1].player)
    PlayerPage.objects.filter(pk=old[2].pk).delete()
    present = PresentPages()
    for page in old:
        page.save()
    unknown = link(organiser, DINI, public=True)

    assert len(list(present.keep())) == 1
    wanted = {(new.secret, None), (old[1].secret, None), (unknown.secret, unknown.public_key)}
    assert set(PlayerPage.objects.values_list("secret", "public_key")) == wanted


def test_a_recorded_game_is_replayed_by_whoever_sat_there_and_by_the_public_if_the_event_allows(organiser, client):
    event = entered(organiser)
    substitute(event.entries.get(number=1), BY, 1, "Teun Vos", 1)
    play(event, (8, 3))
    game, table = engine.simulate(event.rules, 1), Table.objects.get()
    upload_log(table, BY, engine.write(game))
    enter(table, *game.result, reason="As the log has it", replaces=1)
    finish_event(event, BY)
    teun, bert = link(organiser, "Teun Vos", public=True), link(organiser, BERT)
    replay = f"/me/%s/{event.slug}/games/1/1/"
    assert replay % teun.secret in client.get(f"/me/{teun.secret}/").text
    assert [client.get(replay % page.secret).status_code for page in (teun, bert)] == [200, 404]
    assert (
        client.get(f"/api/v1/own-page/{teun.secret}/events/{event.slug}/rounds/1/tables/1/replay/").status_code == 200
    )

    assert "Recorded games" not in client.get(f"/p/{teun.public_key}/").text
    update_event(event, BY, public_replays=True)
    assert f"/e/{event.slug}/games/1/1/" in client.get(f"/p/{teun.public_key}/").text
    hold_standings(event, BY)
    assert client.get(replay % teun.secret).status_code == 404


def test_an_organiser_who_opens_a_link_is_told_not_to_agree_for_the_player(organiser, signed_in):
    address = f"/me/{link(organiser, ANS).secret}/"
    assert [f"Only {ANS} may agree" in each.get(address).text for each in (signed_in, Client())] == [True, False]


def test_a_link_is_not_passed_on_to_other_sites(organiser, client):
    assert client.get(f"/me/{link(organiser, ANS).secret}/")["Referrer-Policy"] == "same-origin"
