"""A championship through the pages, from a sign-up with a question and a fee to a category's prize."""

from playwright.sync_api import expect

from tests.browser import PHONE, assert_usable, follow, press
from tests.whole_days.test_championship_day_in_browser import published_tables, save_slip, type_slip

# Made up. They get the numbers 1 to 4, and the lower number wins every game.
TEAMS = {"De Azen": "Adult", "De Boeren": "Adult", "De Jokers": "Youth", "De Zevens": "Youth"}
QUESTION = "How old are you?"
# The projector polls, so it may be some seconds behind.
PATIENCE = 20_000


def prepare(page):
    follow(page, "New event")
    page.get_by_role("heading", name="NK", exact=True).click()
    page.get_by_label("Name of the event").fill("Open Keezen")
    page.get_by_label("Date").fill("2099-03-14")
    page.get_by_label("Rounds").fill("3")
    press(page, "Make the event")

    follow(page, "Settings")
    page.get_by_role("heading", name="Own questions").click()
    follow(page, "With choices or categories")
    page.get_by_label("Question", exact=True).fill(QUESTION)
    page.get_by_label("An answer is required").check()
    page.get_by_label("Choice 1").fill("Youth")
    page.get_by_label("Category").first.check()
    page.get_by_label("Choice 2").fill("Adult")
    press(page, "Save")
    follow(page, "With a typed answer")
    page.get_by_label("Question", exact=True).fill("Any allergies?")
    press(page, "Save")

    follow(page, "Entry fee")
    follow(page, "The fee and how to pay")
    page.get_by_label("Entry fee").fill("25")
    page.locator("[name=iban]").fill("NL91 ABNA 0417 1643 00")
    page.locator("[name=account_holder]").fill("Keezclub De Pion")
    press(page, "Save")
    follow(page, "Overview")
    press(page, "Open now")
    link = page.get_by_label("Share this link to the form").input_value()

    follow(page, "Settings")
    page.get_by_role("heading", name="Named prizes and the jury").click()
    page.get_by_label("First place in Youth").fill("The Young Pawn")
    press(page, "Save")
    expect(page.get_by_text("Saved.")).to_be_visible()
    page.get_by_label("Name of a new jury prize").fill("Best dressed")
    press(page, "Add the jury prize")
    expect(page.get_by_role("link", name="Choose the winner")).to_be_visible()
    return link


def sign_up(phone, link, team, age):
    """Gives the reference to pay with."""
    phone.goto(link)
    phone.get_by_label("Your name").fill(f"Els {team}")
    phone.get_by_label("Your partner's name").fill(f"Wim {team}")
    phone.get_by_label("Team name").fill(team)
    phone.get_by_label("E-mail").fill("team@example.org")
    expect(phone.get_by_role("group", name=QUESTION)).to_contain_text("Youth (category, public)")
    phone.get_by_role("radio", name=age).check()
    phone.get_by_label("Any allergies?").fill("Peanuts")
    assert_usable(phone)
    press(phone, "Sign up")
    expect(phone.get_by_role("heading", name="To pay")).to_contain_text("25.00")
    return phone.get_by_label("Give this reference with your payment").input_value()


def play(page, number):
    follow(page, "What next")
    press(page, f"Draw round {number}")
    press(page, "Publish")
    tables, _byes = published_tables(page)
    follow(page, "Score desk")
    for table, (first, second) in tables.items():
        type_slip(page, table, (8, 3) if first < second else (3, 8))
        save_slip(page, table)


def test_a_youth_team_signs_up_pays_and_wins_its_category(visit, organiser):
    page = visit("/", account=organiser)
    link = prepare(page)
    phone = visit("/e/open-keezen/", PHONE)
    references = [sign_up(phone, link, team, age) for team, age in TEAMS.items()]

    follow(page, "Registration")
    expect(page.get_by_text("Peanuts")).to_have_count(4)
    follow(page, "Entry fee")
    for reference in references:
        page.get_by_role("checkbox", name=reference).check()
    press(page, "Those ticked have paid")
    expect(page.get_by_text("Still to pay (0)")).to_be_visible()
    phone.reload()
    expect(phone.get_by_text("has been received")).to_be_visible()

    play(page, 1)
    play(page, 2)
    page.goto("/manage/open-keezen/prize-giving/")
    press(page, "Hold the standings back")
    expect(page.get_by_role("button", name="Release the standings")).to_be_visible()
    play(page, 3)
    follow(page, "What next")
    press(page, "Finish the event")
    follow(page, "Prize-giving")
    page.get_by_role("link", name="Choose the winner").first.click()
    page.get_by_label("Winner", exact=True).select_option(label="4 De Zevens")
    press(page, "Save")

    screen = visit("/e/open-keezen/screen/")
    press(page, "Reveal: Best dressed · Jury prize")
    expect(screen.get_by_role("heading", name="Best dressed")).to_be_visible(timeout=PATIENCE)
    expect(screen.locator(".winners")).to_contain_text("De Zevens")
    expect(screen.get_by_text("De Jokers")).to_have_count(0)
    press(page, "Reveal: The Young Pawn · First place in Youth")
    expect(screen.get_by_role("heading", name="The Young Pawn")).to_be_visible(timeout=PATIENCE)
    expect(screen.locator(".winners")).to_contain_text("De Jokers")
    for place in ("Third", "Second", "First"):
        press(page, f"Reveal: {place} place")
    press(page, "Release the standings")
    expect(page.get_by_text("The prize-giving is over.")).to_be_visible()

    page.goto("/manage/open-keezen/registration/")
    press(page, "Erase the contact details")
    expect(page.get_by_text("The contact details are erased.")).to_be_visible()
    follow(page, "Teams")
    expect(page.get_by_text("Youth", exact=True)).to_have_count(2)
    expect(page.get_by_text("Peanuts")).to_have_count(0)

    phone.goto("/e/open-keezen/standings/")
    follow(phone, "Youth")
    expect(phone.locator("tbody .name a")).to_have_text(["De Jokers", "De Zevens"])
    expect(phone.get_by_text("The Young Pawn · First place in Youth: De Jokers")).to_be_visible()
    assert_usable(phone)
