"""Made-up sheets of history."""

import io

from xlsxwriter import Workbook

from tests.helpers import BY
from tournaments.domain.championships.read import season_standings
from tournaments.domain.clubs.history import import_history
from tournaments.domain.clubs.history_plan import Wishes
from tournaments.entry_lists import read_sheet
from tournaments.score_sheets import guess_columns, read_history

SHEET = """Naam;Avond 1 (19 sep 2025);Avond 2 (17 okt 2025);Avond 3 (14 nov 2025);Totaal
Aaltje Smit;60;70;40;170
Bart de Wit;78;afw;66;144
Cor van Loon;40;58,5;;98,5
Dirkje IJsbrand;56;0;62;118
"""
TOTALS = [("Aaltje Smit", 170, 3), ("Bart de Wit", 144, 2), ("Dirkje IJsbrand", 118, 3), ("Cor van Loon", 98.5, 2)]
PAIRS = "Koppel;1;2\nJan & Els;60;70\nPiet en Riet Bos;50;\nKees / Lies;40;30\n"
PLACES = "Kerstdrive 20 december 2024\nPlaats;Naam\n1;Aaltje Smit\n2;Bart de Wit\n2;Cor van Loon\n4;Dirkje IJsbrand\n"


def read(data):
    sheet = read_sheet(data, wide=True)
    return read_history(sheet, guess_columns(sheet))


def imported(organiser, data, **wishes):
    season = import_history(organiser.organisation, BY, read(data), Wishes(**wishes))[0]
    season.refresh_from_db()
    return season


def totals(season):
    season.refresh_from_db()
    return [(line.name, line.total, line.attended) for line in season_standings(season, public=True).lines()]


def workbook(**tabs):
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True, "default_date_format": "d-mmm"}) as book:
        for name, rows in tabs.items():
            sheet = book.add_worksheet(name)
            for index, row in enumerate(rows):
                sheet.write_row(index, 0, row)
    return file.getvalue()
