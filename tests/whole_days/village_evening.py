"""A volunteer's first evening, through the Dutch pages alone. The Windows download plays it too."""

import io
from collections import Counter

from playwright.sync_api import expect
from xlsxwriter import Workbook

from tests.browser import follow, press

EVENT = "Keezavond in ’t Anker"
PASSWORD = "vier pionnen in het honk"
# Made up. At each table the team that is listed first wins.
TEAMS = [
    ("<b>#Vet</b>", "Zoë Çelik", "Daniël Brouwer"),
    ("De Pionnen 🎲", "Renée van ’t Hof", "Piet Smit"),
    ("=1+1", "Łukasz Nowak", "Marijke de Wit"),
    ("De Onverschrokken Keezkampioenen van Gasselternijveenschemond", "Henk Mulder", "Truus Bos"),
    ("Aas & Heer", "Kees Visser", "Lies Dekker"),
    ("Boer_Ruilt*", "Gerrit Kok", "Annie Peters"),
    ("Vier Terug", "Wim Jacobs", "Corrie Vos"),
    ("De Laatste Loodjes", "Joop Hendriks", "Nel Schouten"),
]


def entry_list():
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True, "strings_to_formulas": False}) as book:
        sheet = book.add_worksheet()
        for index, row in enumerate([("Team", "Speler 1", "Speler 2"), *TEAMS]):
            sheet.write_row(index, 0, row)
    return {"name": "deelnemers.xlsx", "mimeType": "application/octet-stream", "buffer": file.getvalue()}


def choose_password(page, password):
    for box in page.locator("input[type=password]").all():
        box.fill(password)
    page.keyboard.press("Enter")


def make_account(page):
    page.get_by_label("Je naam").fill("Ans")
    choose_password(page, PASSWORD)
    expect(page.get_by_role("link", name="Account")).to_be_visible()


def make_event(page):
    follow(page, "Nieuw toernooi")
    page.get_by_role("heading", name="Dorpsavond", exact=True).click()
    page.get_by_label("Naam van het toernooi").fill(EVENT)
    page.get_by_label("Datum").fill("2027-03-13")
    press(page, "Toernooi maken")
    follow(page, "Lijst inlezen")
    page.get_by_label("Een bestand").set_input_files(entry_list())
    press(page, "Voorbeeld tonen")
    press(page, "Toevoegen")


def play_round(page, number):
    """Gives each team's points, counted apart from the program: 2 a pawn, and 10 for all eight."""
    follow(page, "Wat nu")
    press(page, f"Ronde {number} indelen")
    press(page, "Bekendmaken")
    follow(page, "Rondes")
    expect(page.locator(".tables > li")).to_have_count(len(TEAMS) // 2)
    seated = [int(text) for text in page.locator(".tables > li .number").all_inner_texts()]
    follow(page, "Wedstrijdtafel")
    points = Counter()
    for table, teams in enumerate(zip(seated[::2], seated[1::2], strict=True), 1):
        pawns = [8 if team == min(teams) else 8 - team for team in teams]
        expect(page.locator("#table")).to_be_focused()
        page.keyboard.type(f"{table}\n{pawns[0]}\n{pawns[1]}\n")
        expect(page.get_by_text(f"Tafel {table} opgeslagen.")).to_be_visible()
        points.update({team: 2 * home + 10 * (home == 8) for team, home in zip(teams, pawns, strict=True)})
    return points
