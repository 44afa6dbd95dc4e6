"""A whole NK through the pages, from a list of 61 made-up teams to final standings."""

import random
from collections import Counter

from playwright.sync_api import expect

from games import engine
from tests.browser import PHONE, follow, press
from tournaments.demo.names import made_up_names, made_up_team_names
from tournaments.models import Event

TEAMS = 61
LEAVES_AFTER_ROUND_3 = 17


def entry_list():
    people = iter(made_up_names(2 * TEAMS, seed=7))
    rows = [f"{n};{team};{next(people)};{next(people)}" for n, team in enumerate(made_up_team_names(TEAMS, 7), 1)]
    return "\r\n".join(["Deelnemers (verzonnen namen);;;", ";;;", "Nr;Teamnaam;Speler 1;Speler 2", *rows]).encode(
        "cp1252"
    )


def nk_points(pawns):
    """Written from the rule, apart from the program: 2 a pawn, 10 for all eight, and a no-show is 8-4."""
    if "-" in pawns:
        pawns = [4 if home == "-" else 8 for home in pawns]
    return [2 * home + (10 if home == 8 else 0) for home in pawns]


def type_slip(page, table, pawns):
    expect(page.locator("#table")).to_be_focused()
    page.keyboard.type(f"{table}\n{pawns[0]}\n{pawns[1]}")


def save_slip(page, table):
    page.keyboard.press("Enter")
    expect(page.get_by_text(f"Table {table} saved.")).to_be_visible()


def published_tables(page):
    follow(page, "Rounds")
    cards = page.locator(".tables > li").evaluate_all(
        "cards => cards.map(card => [...card.querySelectorAll('.number')].map(number => +number.textContent))"
    )
    byes = [int(number) for number in page.locator("p.card .number").all_inner_texts()]
    return dict(enumerate(cards, 1)), byes


def test_sixty_one_teams_play_five_rounds_to_final_standings(visit, organiser):
    page = visit("/", account=organiser)
    follow(page, "New event")
    page.get_by_role("heading", name="NK", exact=True).click()
    page.get_by_label("Name of the event").fill("NK Keezen")
    page.get_by_label("Date").fill("2027-03-13")
    press(page, "Make the event")
    follow(page, "Import a list")
    page.get_by_label("A file").set_input_files({"name": "list.csv", "mimeType": "text/csv", "buffer": entry_list()})
    press(page, "Show the preview")
    press(page, "Add them")
    expect(page.get_by_text("61 entries were added.")).to_be_visible()

    game = engine.simulate(Event.objects.get().rules, seed=1)
    special = {(1, 1): game.result, (1, 2): (8, "-"), (2, 3): (7, 5)}
    chance, expected, seated = random.Random(1), Counter(), {}
    for number in range(1, 6):
        follow(page, "What next")
        press(page, f"Draw round {number}")
        press(page, "Publish")
        tables, byes = seated[number] = published_tables(page)
        assert (len(tables), len(byes)) == (30, 1 if number <= 3 else 0)
        expected.update(dict.fromkeys(byes, 26))

        follow(page, "Score desk")
        for table, teams in tables.items():
            pawns = special.setdefault((number, table), chance.sample([8, chance.randrange(8)], 2))
            type_slip(page, table, pawns)
            if table == 3:
                expect(page.locator("#side-0")).to_contain_text(f"{teams[0]} De ")
                expect(page.locator("#side-1")).to_contain_text(f"{nk_points(pawns)[1]} pts")
                expect(page.get_by_text("Still out: 28 of 30")).to_be_visible()
            save_slip(page, table)
            expected.update(dict(zip(teams, nk_points(pawns), strict=True)))

        if number == 3:
            page.goto(f"/manage/nk-keezen/entries/{LEAVES_AFTER_ROUND_3}/")
            press(page, "Withdraw")

    page.goto("/manage/nk-keezen/desk/?round=2")
    type_slip(page, 3, (5, 7))
    page.keyboard.press("Enter")
    page.get_by_label("Reason for the correction").fill("The sides were mixed up")
    save_slip(page, 3)
    expected.update(dict(zip(seated[2][0][3], (10 - 14, 14 - 10), strict=True)))

    page.goto("/manage/nk-keezen/rounds/1/tables/1/")
    follow(page, "Move log")
    log = {"name": "table-1.kgn", "mimeType": "text/plain", "buffer": engine.write(game).encode()}
    page.locator("input[type=file]").set_input_files(log)
    page.locator("form:has(input[type=file]) button.primary").click()
    expect(page.get_by_text("Verified").first).to_be_visible()

    follow(page, "What next")
    press(page, "Finish the event")
    expect(page.get_by_text("This event is finished")).to_be_visible()

    phone = visit("/e/nk-keezen/standings/", PHONE)
    expect(phone.get_by_role("heading", name="Final standings")).to_be_visible()
    rows = phone.locator("tbody tr").evaluate_all(
        "rows => rows.map(row => [+row.querySelector('.number').textContent, +row.querySelector('strong').textContent])"
    )
    assert dict(rows) == dict(expected)
    assert [points for _, points in rows] == sorted(expected.values(), reverse=True)
    expect(phone.get_by_text("Verified")).to_have_count(0)
    expect(phone.get_by_text("Withdrawn")).to_have_count(1)
