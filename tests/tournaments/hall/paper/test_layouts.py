"""Whatever the names and the size of the field, everything is on its sheet."""

import io
import re
import subprocess
from unittest.mock import Mock

import pytest
from PIL import Image
from pypdf import PdfReader

from tests.helpers import BY, play_round, start_round
from tests.pdfs import pages_of, scanned
from tests.tournaments.hall.halls import full_hall
from tournaments.domain.entries.entries import update_entry
from tournaments.domain.hall.paper.printout import PREVIEW_PPI
from tournaments.models import Event
from tournaments.ranking import SCHEMES

LISTS = ("tables/1.pdf", "tables/1.pdf?order=name", "standings.pdf")
WITH_NAMES = ("slips/1.pdf", "cards.pdf", "certificates.pdf?everyone", *LISTS)
LOGO, SPONSOR = (255, 0, 255), (0, 255, 255)


@pytest.fixture
def printed(signed_in):
    return lambda event, name: signed_in.get(f"/manage/{event.slug}/paper/{name}", HTTP_ACCEPT_LANGUAGE="nl").content


def give_face(event):
    for name, colour in {"logo.png": LOGO, "sponsor.png": SPONSOR}.items():
        picture = io.BytesIO()
        Image.new("RGB", (300, 200), colour).save(picture, "PNG")
        event.face_images.create(name=name, content=picture.getvalue())
    sponsors = [{"name": "Bakkerij", "url": "", "image": "sponsor.png"}, {"name": "Café #1", "url": "", "image": ""}]
    Event.objects.filter(pk=event.pk).update(logo="logo.png", sponsors=sponsors)


def unspaced(text):
    return "".join(text.split())


def test_200_teams_with_long_names_are_all_there_on_whole_sheets_of_a4(organiser, printed):
    event = full_hall(organiser, 200)
    for number, name in enumerate(["<b>#Vet</b>", "Zoë 🎉 Łukasz", "$x$ *ster* // \\"], 3):
        update_entry(event.entries.get(number=number), BY, name=name)
    give_face(event)
    play_round(event)
    names, sheets = [unspaced(entry.name) for entry in event.entries.all()], {}
    for printout in WITH_NAMES:
        pdf = printed(event, printout)
        pages = pages_of(pdf)
        text, sheets[printout] = unspaced("".join(pages)), len(pages)
        assert [name for name in names if name not in text] == [], printout
        sizes = {(round(page.mediabox.width), round(page.mediabox.height)) for page in PdfReader(io.BytesIO(pdf)).pages}
        assert sizes == {(595, 842)}
    assert list(sheets.values())[:3] == [25, 25, 200]
    assert all(5 <= sheets[printout] <= 9 for printout in LISTS)


def test_a_long_printout_is_set_in_parts_and_joined_in_order_with_one_copy_of_the_logo(event, printed, monkeypatch):
    give_face(event)
    run = Mock(wraps=subprocess.run)
    monkeypatch.setattr(subprocess, "run", run)
    pdf = printed(event, "table-numbers.pdf?last=60")
    assert run.call_count == 3
    assert [int(re.search(r"Tafel ?(\d+)", page)[1]) for page in pages_of(pdf)] == list(range(1, 61))
    assert PdfReader(io.BytesIO(pdf)).metadata.title == "Tafelnummers · Test cup"
    assert pdf.count(b"/Image\n") == 2


@pytest.mark.parametrize(
    ("printout", "has_sponsors"),
    [
        *((name, True) for name in ("cards", "table-numbers", "tables/1", "standings", "certificates")),
        *((name, False) for name in ("slips", "slips/1", "move-log")),
    ],
)
def test_a_sheet_has_the_events_face_and_leaves_the_printer_its_margin(organiser, printed, printout, has_sponsors):
    event = full_hall(organiser, 60)
    give_face(event)
    play_round(event)
    sheet = Image.open(io.BytesIO(printed(event, f"{printout}.png"))).convert("RGB")
    colours = {colour for _count, colour in sheet.getcolors(sheet.width * sheet.height)}
    assert (LOGO in colours, SPONSOR in colours) == (True, has_sponsors)
    left, top, right, bottom = sheet.convert("L").point(lambda light: light < 200).getbbox()
    assert min(left, top, sheet.width - right, sheet.height - bottom) / PREVIEW_PPI * 25.4 > 10


@pytest.mark.parametrize(
    ("preset", "seats", "players", "sheets"),
    [("club-evening", 4, 20, 2), ("club-evening", 6, 24, 2), ("club-evening", 8, 16, 1), ("singles", 8, 24, 2)],
)
def test_slips_for_individuals_and_larger_tables_fit(organiser, printed, preset, seats, players, sheets):
    event = full_hall(organiser, players, preset, adapt={"seats": seats, "scheme": SCHEMES["nk"]})
    start_round(event)
    pages = pages_of(printed(event, "slips/1.pdf"))
    assert len(pages) == sheets
    assert [entry for entry in event.entries.all() if unspaced(entry.name) not in unspaced("".join(pages))] == []
    desk_codes = [address for address in scanned(printed(event, "slips/1.png")) if "/d/" in address]
    assert len(desk_codes) == len(re.findall(r"Tafel \d", pages[0]))
