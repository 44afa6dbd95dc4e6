import re

import pytest

from tests.helpers import enter, start_round
from tests.tournaments.hall.halls import full_hall
from tournaments.ranking import SCHEMES

CUT_OFF = """() => [...document.querySelectorAll('.sheet, .slip, .slip > *, .slip-line > *, .entry-card')]
  .filter((part) => part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1)
  .map((part) => part.outerHTML.slice(0, 120))"""


def printed_pages(page, event, printout):
    """Prints to PDF, after checking that nothing runs out of its box."""
    page.goto(f"/manage/{event.slug}/paper/{printout}")
    assert page.evaluate(CUT_OFF) == [], printout
    pdf = page.pdf(prefer_css_page_size=True)
    widths = re.findall(rb"/MediaBox \[0 0 (\d+)", pdf)
    assert set(widths) <= {b"594", b"595"}, "A4 is 595 points wide"
    return len(widths)


def test_200_teams_with_long_names_print_on_whole_sheets_in_dutch(organiser, visit):
    event = full_hall(organiser, 200)
    round_ = start_round(event, [[[number], [number + 1]] for number in range(1, 200, 2)])
    enter(round_.tables.get(number=1), 8, 3)
    page = visit("/time/", account=organiser, language="nl")
    sheets = {
        "slips/1/": 25,
        "slips/": 1,
        "cards/": 25,
        "table-numbers/?first=98": 3,
        "certificates/": 2,
        "move-log/": 1,
    }
    assert {printout: printed_pages(page, event, printout) for printout in sheets} == sheets
    # These run on, so their length depends on the fonts.
    for printout in ("tables/1/", "tables/1/?order=name", "standings/"):
        assert 4 <= printed_pages(page, event, printout) <= 9


@pytest.mark.parametrize(
    ("preset", "seats", "players", "sheets"),
    [("club-evening", 4, 20, 2), ("club-evening", 6, 24, 2), ("club-evening", 8, 16, 1), ("singles", 8, 24, 2)],
)
def test_slips_for_individuals_and_larger_tables_fit(organiser, visit, preset, seats, players, sheets):
    event = full_hall(organiser, players, preset, adapt={"seats": seats, "scheme": SCHEMES["nk"]})
    start_round(event)
    page = visit("/time/", account=organiser, language="nl")
    assert printed_pages(page, event, "slips/1/") == sheets
    assert page.locator(".slip-number > span").count() == players
