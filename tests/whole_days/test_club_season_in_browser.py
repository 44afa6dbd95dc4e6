"""A club moves over: from its spreadsheet, through an evening in Keezen, to the season's standings. All in Dutch."""

import datetime
from collections import Counter

from playwright.sync_api import expect

from tests.browser import PHONE, assert_usable, follow, press
from tests.tournaments.clubs.sheets import workbook

# Made up. The total of Cor does not add up.
HISTORY = {
    "Aaltje Smit": [60, 70, 130],
    "Bart de Wit": [78, "afw", 78],
    "Cor van Loon": [40, 58.5, 89.5],
    "Dirkje IJsbrand": [56, 0, 56],
    "Zoë Çelik": ["", 44, 44],
}
DAYS = [datetime.date(2025, 9, 19), datetime.date(2025, 10, 17)]
TICKED = ("Aaltje Smit", "Bart de Wit", "Dirkje IJsbrand")
TYPED = "Zoë Çelik"


def sheet(history):
    rows = [["Club De Pion"], [], ["Naam", *DAYS, "Totaal"], *([name, *cells] for name, cells in history.items())]
    return {"name": "stand.xlsx", "mimeType": "application/octet-stream", "buffer": workbook(Stand=rows)}


def preview(page, history):
    follow(page, "Competities")
    follow(page, "Oude uitslagen inlezen")
    page.get_by_label("Een bestand").set_input_files(sheet(history))
    press(page, "Voorbeeld tonen")


def choose_players(page):
    for name in TICKED:
        page.get_by_label(name).check()
    expect(page.get_by_text("Spelers aangevinkt: 3")).to_be_visible()
    assert_usable(page)
    press(page, "Opslaan, en een nieuwe naam toevoegen")
    box = page.get_by_label("Naam", exact=True)
    assert box.evaluate("box => [...box.list.options].map((each) => each.value)") == ["Cor van Loon", TYPED]
    box.fill(TYPED)
    press(page, "Toevoegen")
    expect(page.get_by_label(TYPED)).to_contain_text(f"{TYPED} (Avond 2)")
    press(page, "Toevoegen")


def play_round(page, number):
    """The first side wins by 8 pawns to 3. Gives each player's points: 2 a pawn, and 10 for the win."""
    follow(page, "Wat nu")
    press(page, f"Ronde {number} indelen")
    press(page, "Bekendmaken")
    follow(page, "Rondes")
    seating = page.locator(".tables > li").inner_text()
    seated = sorted((*TICKED, TYPED), key=seating.index)
    follow(page, "Wedstrijdtafel")
    expect(page.locator("#table")).to_be_focused()
    page.keyboard.type("1\n8\n3\n")
    expect(page.get_by_text("Tafel 1 opgeslagen.")).to_be_visible()
    return Counter(dict(zip(seated, (26, 26, 6, 6), strict=True)))


def expect_totals(page, totals):
    for name, total in totals.items():
        row = page.get_by_role("row").filter(has_text=name)
        expect(row.locator("strong")).to_have_text(f"{total:g}".replace(".", ","))
    expect(page.locator("tbody tr")).to_have_count(len(totals))


def test_from_a_spreadsheet_through_a_new_evening_to_the_seasons_standings(visit, organiser):
    page = visit("/", account=organiser, language="nl")
    preview(page, HISTORY)
    expect(page.get_by_text("het totaal van Cor van Loon is 89,5, maar de punten zijn samen 98,5")).to_be_visible()
    expect(page.get_by_label("Naam van het seizoen")).to_have_value("Club De Pion")
    assert_usable(page)
    press(page, "Opslaan")
    totals = Counter({"Aaltje Smit": 130, "Bart de Wit": 78, "Cor van Loon": 98.5, "Dirkje IJsbrand": 56, TYPED: 44})
    expect_totals(page, totals)

    follow(page, "Volgende avond")
    expect(page.get_by_label("Naam van het toernooi")).to_have_value("Avond 3")
    page.get_by_label("Rondes").fill("2")
    press(page, "Avond maken")
    choose_players(page)
    totals += play_round(page, 1) + play_round(page, 2)
    follow(page, "Wat nu")
    press(page, "Toernooi afsluiten")
    follow(page, "Club De Pion")
    expect_totals(page, totals)

    preview(page, HISTORY | {"Bart de Wit": [76, "afw", 76]})
    expect(page.get_by_text("Bart de Wit: 78 → 76")).to_be_visible()
    press(page, "Opslaan")
    phone = visit("/c/club-de-pion/", PHONE, language="nl")
    expect_totals(phone, totals - Counter({"Bart de Wit": 2}))
    assert_usable(phone)
