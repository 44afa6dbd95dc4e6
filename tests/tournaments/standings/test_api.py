import io

import openpyxl
from rest_framework.test import APIClient

from tests.helpers import BY, play_round
from tests.tournaments.api import BASE
from tournaments.domain.entries.entries import update_entry
from tournaments.domain.events.settings import update_event


def test_held_standings_reach_staff_only(api, event):
    play_round(event)
    update_event(event, BY, standings_held=True)
    assert APIClient().get(f"{BASE}standings/").json()["rows"] == []
    assert APIClient().get(f"{BASE}standings.csv").status_code == 404
    assert len(api.get(f"{BASE}standings/").json()["rows"]) == 8


def test_names_stay_text_in_spreadsheets(api, event):
    update_entry(event.entries.get(number=1), BY, name="=1+1", players=["{=2+2}", "@home"])
    play_round(event)
    sheet = openpyxl.load_workbook(io.BytesIO(api.get(f"{BASE}standings.xlsx").content)).active
    [row] = [row for row in sheet.iter_rows() if row[1].value == 1]
    assert [(cell.value, cell.data_type) for cell in row[2:5]] == [("=1+1", "s"), ("{=2+2}", "s"), ("@home", "s")]
    assert "'=1+1,{=2+2},'@home" in api.get(f"{BASE}standings.csv").text
