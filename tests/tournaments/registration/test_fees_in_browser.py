import pytest
from playwright.sync_api import expect

from tests.browser import PHONE
from tests.helpers import make_event
from tests.tournaments.people import teams

MENU_ROWS = "links => new Set(links.map(link => link.offsetTop)).size"
# The least room between a link's word and its own edges.
LEAST_ROOM = """links => Math.min(...links.map(link => {
    const word = document.createRange();
    word.selectNodeContents(link);
    return word.getBoundingClientRect().left - link.getBoundingClientRect().left;
}))"""


@pytest.mark.parametrize(("language", "rows"), [("en", 2), ("nl", 3)])
def test_the_staff_menu_has_room_for_its_words_on_a_small_phone(visit, organiser, language, rows):
    page = visit("/", PHONE, organiser, language)
    page.set_viewport_size({"width": 360, "height": 740})
    for preset in ("nk", "dog-qualifier"):
        event = make_event(organiser, entries=0, preset=preset, name=preset)
        page.goto(f"/manage/{event.slug}/registration/")
        assert page.locator(".menu a").evaluate_all(MENU_ROWS) <= rows
        assert page.locator(".menu a").evaluate_all(LEAST_ROOM) >= 5


def test_a_second_tap_on_send_and_a_second_tab_mail_nobody_twice(visit, organiser, open_event, mail_server):
    teams(open_event, 2)
    mail_server.clear()
    page = visit("/manage/test-cup/registration/mailings/new/?group=all", PHONE, organiser)
    page.get_by_label("Your message").fill("Doors open at seven.")
    page.get_by_role("button", name="Show the preview").click()
    send = page.get_by_role("button", name="Send 2 mails")
    expect(send).to_be_visible()
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    other_tab.get_by_label("Your message").fill("Doors open at seven.")
    other_tab.get_by_role("button", name="Show the preview").click()
    expect(other_tab.get_by_role("button", name="Send 2 mails")).to_be_visible()
    send.dblclick()
    expect(page.get_by_text("2 of 2 sent")).to_be_visible()
    expect(page.get_by_text("The mail is on its way.")).to_be_visible()
    other_tab.get_by_role("button", name="Send 2 mails").click()
    expect(other_tab.get_by_text("get no second one")).to_be_visible()
    assert [mail.to for mail in mail_server] == [["a1@example.org"], ["a2@example.org"]]


def test_a_payment_is_ticked_off_and_the_other_team_is_reminded(visit, organiser, open_event, mail_server):
    first, _second = teams(open_event, 2)
    page = visit("/manage/test-cup/registration/fees/", account=organiser)
    page.get_by_label(first.reference).check()
    page.get_by_role("button", name="Those ticked have paid").click()
    expect(page.get_by_role("link", name="Paid (1)")).to_be_visible()
    page.get_by_role("link", name="Mail a reminder").click()
    page.get_by_label("Your message").fill("Please pay.\nThank you!")
    page.get_by_role("button", name="Show the preview").click()
    page.get_by_role("button", name="Send 1 mail").click()
    expect(page.get_by_text("1 of 1 sent")).to_be_visible()
    assert mail_server[-1].to == ["a2@example.org"]
    assert mail_server[-1].body.startswith("Please pay.\nThank you!\n\nA2 Smit & B2 Bos\nTo pay: €12.00")
