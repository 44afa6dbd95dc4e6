from tests.browser import LAPTOP, PHONE, assert_usable
from tests.helpers import make_event, play_round
from tests.tournaments.club import totals
from tournaments.models import Championship

LONG = "Wilhelmina-Alexandra van Hoogstraten tot Oud-Valkenburg"


def test_an_organiser_makes_a_championship_merges_namesakes_and_fills_a_final(club, organiser, visit):
    club.evening({f"{LONG}+Bo": 30, "Cas+Dirk": 20})
    club.evening({f"{LONG}#2+Cas": 25, "Bo+Els": 10})
    final = club.event("Final", "dog-qualifier")
    page = visit("/championships/new/", PHONE, organiser)
    page.get_by_label("Name").fill("Winter")
    page.get_by_label("Evening 1").check()
    page.get_by_label("Evening 2").check()
    page.get_by_role("button", name="Save").click()
    page.get_by_role("link", name="Merge their records.").click()
    assert_usable(page)
    page.get_by_role("link", name="Merge all exact namesakes").click()
    page.get_by_role("button", name="Merge this name").click()
    page.get_by_text("1 record is merged.").wait_for()
    season = Championship.objects.get()
    assert totals(season)[LONG] == 55

    page.goto(f"/championships/{season.pk}/")
    assert_usable(page)
    page.get_by_role("link", name="Send the best to a final").click()
    page.get_by_label("How many go through").fill("2")
    page.get_by_role("button", name="Show who goes through").click()
    page.get_by_role("button", name="Enter them in the final").click()
    page.get_by_text("2 qualifiers are added.").wait_for()
    assert [entry.name for entry in final.entries.all()] == [LONG, "Cas"]


def test_a_bracket_fits_a_phone_and_is_a_tree_on_a_laptop(organiser, visit):
    event = make_event(organiser, 13, "knock-out")
    event.entries.filter(number__lt=5).update(name=f"{LONG} & {LONG}")
    play_round(event)
    for size, columns in ((PHONE, 1), (LAPTOP, 4)):
        page = visit(f"/e/{event.slug}/stages/1/bracket/", size)
        assert_usable(page)
        assert len({each.bounding_box()["x"] for each in page.locator(".bracket-round").all()}) == columns
