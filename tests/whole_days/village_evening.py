"""A volunteer's first evening, through the Dutch pages alone. The Windows download plays it too."""

import io
from collections import Counter
from urllib.parse import urlsplit

from PIL import Image
from playwright.sync_api import expect
from xlsxwriter import Workbook

from tests.browser import PHONE, follow, press
from tests.pdfs import pages_of
from tests.services import PATIENCE, wait_for

EVENT = "Keezavond in ’t Anker"
PASSWORD = "vier pionnen in het honk"
# Made up. At each table the team that is listed first wins, and the very first by the most pawns.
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
WINNER = TEAMS[0][0]


def play(visit, first_link, home):
    """From the page that the launcher opened to a restored backup. `home` is her own folder on that computer."""
    page = visit(first_link, language="nl")
    make_account(page)
    choose_folder_for_copies(page)
    make_event(page)
    points = sum((play_round(page, number) for number in (1, 2, 3)), Counter())
    follow(page, "Wat nu")
    press(page, "Toernooi afsluiten")
    share(page, visit)
    restore_after_a_mishap(page)
    assert final_points(page) == points
    wait_for(lambda: list(home.glob("Keezen-backups/keezen-*.zip")), "a copy in her folder")
    page.context.close()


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


def choose_folder_for_copies(page):
    for link in ("Installatie", "Kies een stick of map", "Persoonlijke map"):
        follow(page, link)
    press(page, "Zet de kopieën hier")
    expect(page.get_by_text("De laatste kopie is gelukt.")).to_be_visible(timeout=PATIENCE * 1000)


def make_event(page):
    follow(page, "Toernooien")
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
    (slips,) = pages_of(print_slips(page))
    assert [name for name, *_ in TEAMS if name.isascii() and name not in slips] == []

    follow(page, "Wedstrijdtafel")
    points = Counter()
    for table, teams in enumerate(zip(seated[::2], seated[1::2], strict=True), 1):
        pawns = [8 if team == min(teams) else min(teams) - 1 for team in teams]
        expect(page.locator("#table")).to_be_focused()
        page.keyboard.type(f"{table}\n{pawns[0]}\n{pawns[1]}\n")
        expect(page.get_by_text(f"Tafel {table} opgeslagen.")).to_be_visible()
        points.update({team: 2 * home + 10 * (home == 8) for team, home in zip(teams, pawns, strict=True)})
    return points


def opened(page, link):
    """The file behind a link, which the browser would show in a viewer of its own."""
    answer = page.request.get(
        page.get_by_role("link", name=link).evaluate("link => link.href"), timeout=PATIENCE * 1000
    )
    assert answer.ok
    return answer.body()


def print_slips(page):
    follow(page, "Zaal")
    page.get_by_role("heading", name="Papier").click()
    follow(page, "Bekijk de briefjes")
    return opened(page, "Open de pdf om af te drukken")


def saved(page, link):
    with page.expect_download(timeout=PATIENCE * 1000) as download:
        follow(page, link)
    return download.value.path()


def share(page, visit):
    follow(page, "Delen")
    expect(page.get_by_label("Tekst om te kopiëren")).to_contain_text(WINNER)
    assert WINNER in pages_of(opened(page, "Pdf openen"))[0]

    to_phone = urlsplit(page.get_by_role("link", name="Deze link werkt 24 uur.").get_attribute("href"))
    phone = visit(to_phone._replace(scheme="", netloc="").geturl(), PHONE, language="nl")
    with Image.open(saved(phone, "Afbeelding opslaan")) as picture:
        assert picture.format == "PNG"
        assert picture.height > picture.width >= 1000
    phone.context.close()


def restore_after_a_mishap(page):
    page.goto("/")
    follow(page, "Installatie")
    backup = saved(page, "Back-up downloaden")

    follow(page, "Toernooien")
    page.get_by_role("link", name=EVENT).click()
    follow(page, "Instellingen")
    press(page, "Toernooi heropenen")
    follow(page, "Wedstrijdtafel")
    expect(page.locator("#table")).to_be_focused()
    page.keyboard.type("1\n3\n2\n")
    page.get_by_label("Reden van de correctie").fill("Het briefje van vorig jaar")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Tafel 1 opgeslagen.")).to_be_visible()

    page.goto("/")
    follow(page, "Installatie")
    follow(page, "Back-up terugzetten")
    page.get_by_label("De back-up").set_input_files(backup)
    press(page, "Bekijk wat erin staat")
    expect(page.get_by_role("alert")).to_contain_text("In 1 toernooi wordt later werk ongedaan gemaakt.")
    press(page, "Ja, terugzetten")
    expect(page.get_by_text("Alles is teruggezet.")).to_be_visible()


def final_points(page):
    follow(page, "Toernooien")
    page.get_by_role("link", name=EVENT).click()
    follow(page, "Stand")
    expect(page.get_by_role("heading", name="Eindstand")).to_be_visible()
    expect(page.locator("tbody tr").first).to_contain_text(WINNER)
    rows = page.locator("tbody tr").evaluate_all(
        "rows => rows.map(row => [+row.querySelector('.number').textContent, +row.querySelector('strong').textContent])"
    )
    return Counter(dict(rows))
