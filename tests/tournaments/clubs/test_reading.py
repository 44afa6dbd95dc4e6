"""The reader of sheets of history, without a database."""

import datetime
from decimal import Decimal

import pytest

from tests.tournaments.clubs.sheets import PLACES, read, workbook
from tournaments.entry_lists import read_sheet
from tournaments.score_sheets import figures, guess_columns, read_history
from tournaments.text import Invalid

POINTS = [{"Ans": 62, "Bep": 40}, {"Ans": 0}, {"Ans": Decimal("44.5"), "Bep": 70}]


def points(history):
    return [
        {" & ".join(who.names): result.points for who, result in evening.results.items()}
        for evening in history.evenings
    ]


def notes(history):
    return " ".join(map(str, history.notes))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Naam,1,2,3\nAns,62,0,44.5\nBep,40,,70", "stay without a date"),
        ("Naam;1e;2e;3e\nAns;62;0;44,5\nBep;40;-;70", "as an empty cell does: “-”"),
        (";1;2;3\nAns;62;0;44,5\nBep;40;afw;70", "“afw”"),
        ('Naam,A1,A2,A3\nAns,62,0,"44,5"\nBep,40,ziek,70', "“ziek”"),
        ("Club De Pion\nStand;2025\n\nSpeler;R1;R2;R3\nAns;62;0;44,5\nBep;40;;70", "Row 2 is above the headings"),
        ("Pl.;Naam;Av 1;Av 2;Av 3;Tot.;Gem.\n1;Bep;40;;70;110;55\n2;Ans;62;0;44,5;106,5;35,5", ""),
        (";Naam;1;2;3;\n1;Bep;40;;70;110\n2;Ans;62;0;44,5;106,5", ""),
        ("Naam;1;2;3;Totaal\nAns;62;0;44,5;106,5\nBep;40;;70;110\nTotaal;102;0;114,5;216,5", "Row 4 sums up"),
        ("Naam;1;2;3\nAns;62;0;44,5\nBep;40;;70\n;102;0;114,5", "Row 4 sums up"),
        ("Naam;1;2;3\nAns;62;0;44,5\nBep;40;;70\nGemiddelde per avond;51;0;57,25", "Row 4 sums up"),
        ("Naam;1;2;3;4\nAns;62;0;44,5;\nBep;40;;70;\nCis;;;;\nBijgewerkt door Bep", "no results yet: 5"),
        ("Naam;Lidnr;Plaats;1;2;3;Aantal\nAns;7;Urk;62;0;44,5;3\nBep;9;Ede;40;;70;2", "not read: 2 (“Lidnr”), 3"),
        ("Naam;Av 1;Av 1 plaats;Av 2;Av 3\nAns;62;1;0;44,5\nBep;40;2;;70", "not read: 3 (“Av 1 plaats”)"),
        ("Naam;Kerst;Pasen;Zomer\nAns;62;0;44,5\nBep;40;;70", "read as evenings: 2 (“Kerst”)"),
        ("Naam;Avond 1;Avond 2;Kerst;Totaal\nAns;62;0;44,5;106,5\nBep;40;;70;110", "read as evenings: 4"),
        ("Naam;1;2;3;Handicap;Totaal\nAns;62;0;44,5;5;106,5\nBep;40;;70;3;110", "not read: 5 (“Handicap”)"),
        (";Avond 1;Avond 2;Avond 3\nNaam;Punten;Punten;Punten\nAns;62;0;44,5\nBep;40;;70", ""),
        ('"Naam\nx",1,2,3\nAns,62,0,44.5\nBep,40,,70', ""),
        ('"Naam\tx",Avond 1,Avond 2,Avond 3\nAns,62,0,44.5\nBep,40,,70', ""),
        ("Naam;Av 1;Tafel avond 2;Av 2;Av 3\nAns;62;1;0;44,5\nBep;40;2;;70", "not read: 3 (“Tafel avond 2”)"),
        ("Naam;Ronde 1 voor;Ronde 1 tegen;2;3\nAns;62;40;0;44,5\nBep;40;62;;70", "not read: 3 (“Ronde 1 tegen”)"),
        ("Naam;1;Betaald avond 1;2;3\nAns;62;2,50;0;44,5\nBep;40;2,50;;70", "not read: 3 (“Betaald avond 1”)"),
        ("Naam;1;2;t/m avond 2;3;Na 3 avonden\nAns;62;0;62;44,5;106,5\nBep;40;;40;70;110", "not read: 4 (“t/m"),
        ("Naam;1;2;3;Punten per avond\nAns;62;0;44,5;35,5\nBep;40;;70;55", ""),
        ("Naam;1;2;Avond 3 kaarten\nAns;62;0;44,5\nBep;40;;70", "read as evenings: 4 (“Avond 3 kaarten”)"),
        ("Naam;1;2;3\nAns;62;0;44,5\nBep;40;;70\nGemiddelde dames;51;0;57\nOpkomst;2;1;2", "Row 5 sums up"),
        ("Name\tEvening 1\tEvening 2\tEvening 3\nAns\t62 pts\t0\t44.50\nBep\t40\tabsent\t70", ""),
    ],
)
def test_what_clubs_have_gives_the_same_points(text, said):
    history = read(text.encode())
    assert points(history) == POINTS
    assert said in notes(history)
    assert "add up" not in notes(history)
    assert "the points give" not in notes(history)


@pytest.mark.parametrize(
    "top",
    [
        "Naam;20-9-2025;10-1-2026",
        "Naam;20/09/25;10/01/26",
        "Naam;9/20/2025;1/10/2026",
        "Naam;za 20 september 2025;Sat, Jan 10, 2026",
        "Naam;20-sep-25;10. Januar 2026",
        "Naam;Avond 1 (20.09.2025);Avond 2 - 2026-01-10",
        "Naam;45920;46032",
        "Seizoen 2025/26\nNaam;20 sep;10 jan",
        "Seizoen 2025-2026\nNaam;20-9;10-1",
        "Naam;Avond 1;Avond 2\n;20-9-2025;10-1-2026",
        ";20-9-2025;10-1-2026\nNaam;1;2",
    ],
)
def test_dates_are_read_however_they_are_written(top):
    history = read(f"{top}\nAns;62;7\nBep;40;70")
    assert [str(each.date) for each in history.evenings] == ["2025-09-20", "2026-01-10"]
    assert points(history) == [{"Ans": 62, "Bep": 40}, {"Ans": 7, "Bep": 70}]


@pytest.mark.parametrize(
    "top",
    ["Naam;20 sep;10 jan", "2025\nNaam;20 sep;10 jan", "Naam;sep 2025;jan 2026", "Naam;31-2-2025;Avond 2 jan 2026"],
)
def test_a_day_or_a_year_is_never_made_up(top):
    history = read(f"{top}\nAns;62;7\nBep;40;70")
    assert [each.date for each in history.evenings] == [None, None]
    assert "stay without a date" in notes(history)


@pytest.mark.parametrize(
    ("headings", "first", "said"),
    [
        ("6/9/2025;4/10/2025", "2025-09-06", "the day is read first"),
        ("9/6/2025;10/4/2025", "2025-09-06", "the month is"),
    ],
)
def test_a_date_that_can_be_read_in_two_ways_is_pointed_out(headings, first, said):
    history = read(f"Naam;{headings}\nAns;62;7")
    assert str(history.evenings[0].date) == first
    assert said in notes(history)


def test_a_workbook_with_date_cells_names_its_other_tabs_and_gives_the_one_asked_for():
    days = [datetime.date(2025, 9, 20), datetime.date(2025, 10, 18)]
    data = workbook(Nu=[["Stand"], [], ["Naam", *days], ["Ans", 0.1 + 0.2, 7]], Toen=[["Naam", 1, 2], ["Bep", 3, 4]])
    history = read(data)
    assert ([each.date for each in history.evenings], history.title) == (days, "Stand")
    assert points(history) == [{"Ans": Decimal("0.3")}, {"Ans": 7}]
    assert "and not: Toen" in notes(history)
    other = read_sheet(data, "toen")
    assert points(read_history(other, guess_columns(other))) == [{"Bep": 3}, {"Bep": 4}]
    with pytest.raises(Invalid, match="no tab “Ooit”, but: Nu, Toen"):
        read_sheet(data, "Ooit")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Team;1;2\nJan & Els;1;2\nPiet en Riet Bos;3;4", [("Jan", "Els"), ("Piet Bos", "Riet Bos")]),
        ("Team;Speler 1;Speler 2;1;2\nDe Azen;Jan;Els;5;9", [("Jan", "Els")]),
        ("Speler 1;Speler 2;1;2\nJan Bos;Mei;5;9\nAns;Bep;3;4", [("Jan Bos", "Mei"), ("Ans", "Bep")]),
        ("Voornaam;Achternaam;1;2\nJan;Maart;5;9\nAns;Bos;3;4", [("Jan Maart",), ("Ans Bos",)]),
        ("1;Jan\n2;Ans\n3;Bep", [("Jan",), ("Ans",), ("Bep",)]),
        ("Team;1;2\nDe Azen;5;9", [("De Azen",)]),
        ("Achternaam;Tussenvoegsel;Voornaam;1;2\nDam;van;Theo;5;9", [("Theo van Dam",)]),
        ("Naam;Voornaam;1;2\nVos;Mei;5;9", [("Mei Vos",)]),
        ("Naam;1;2\nSpeler 1;5;6\nJan Mei;7;8\nDam, Theo van;1;2", [("Speler 1",), ("Jan Mei",), ("Dam, Theo van",)]),
    ],
)
def test_names(text, names):
    assert [who.names for who in read(text).competitors] == names


@pytest.mark.parametrize(
    ("text", "results"),
    [
        (PLACES, [(None, 1), (None, 2), (None, 2), (None, 4)]),
        ("1;Ans\n2;Bep\n3;Cis", [(None, 1), (None, 2), (None, 3)]),
        ("Plaats;Naam;Punten\n1e;Ans;70\n2e;Bep;60\n;Cis;60", [(70, 1), (60, 2), (60, 2)]),
        ("#;Naam;Pionnen;Totaal\n=1;Ans;20;70\n=1;Bep;19;70", [(70, 1), (70, 1)]),
        ("Naam;Punten\nAns;0\nBep;1 204", [(0, None), (1204, None)]),
    ],
)
def test_a_final_ranking_is_one_evening(text, results):
    [evening] = read(text).evenings
    assert list(evening.results.values()) == results


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Naam;1;2;Totaal\nAns;5;6;12\nBep;1;2;3", "Row 2: the total of Ans is 12, but the points add up to 11."),
        ("Naam;1;2\nAns;1;3\nBep;2;1\nCis;3;2", "may be places, but are read as points"),
        ("Naam;1;2\nAns;5;0\nBep;7;0", "only zeros, and count as played: 3 (“2”)"),
        ("Naam;1;2\nAns;5;6\nTotaal zaal A;5;6", "Row 3: “Totaal zaal A” is read as a name"),
        ("Naam;1;2;Gem\nAns;50;60;65", "Row 2: the average of Ans is 65, but the points give 55."),
        ("Naam;1;2\nAns;5;6\nBep;1;2\nTotaal;6;9", "Row 4: the total of “2” is 9, but the points add up to 8."),
        ("Naam;1;2;3;Totaal\nAns;5;6;7;13\nBep;1;2;3;5", "each row's best 2 evenings"),
        ("Naam;1;2\nJan de Vries;5;\nJ. de Vries;;6", "are alike, and are read as two people"),
        ("Naam;1;2\nAns;5;1\nBep;5;1\nJan & Els;;6", "Row 4: “Jan & Els” is read as one name."),
    ],
)
def test_what_does_not_add_up_is_pointed_out(text, said):
    assert said in notes(read(text))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Naam;1;2\nAns;6o;7\nBep;1;2", "Row 2, column 2 (“1”): “6o” is neither points nor an absence"),
        ("Naam;1;2\nAns;(12);7\nBep;1;2", "“(12)” is neither"),
        ("Naam;1;2\nAns;1.234;7", "may be thousands or decimals"),
        ("Naam;1;2\nAns;0,125;7", "more than two decimals"),
        ("Naam;1;2\nAns;9e+99;7", "more than 1000000"),
        ("Naam;1;2\nAns;#N/A;7", "a formula's error"),
        ("Naam;1;2\nAns;5;\nBep;1;1\nans ;;7", "“Ans” is in the rows 2, 4"),
        ("Naam;1;2\nJan & Els;5;\nEls & Jan;;7", "is in the rows 2, 3"),
        ("Naam;1;2\nJan & Els;5;1\nPiet & Riet;5;1\nKees;;7", "“Kees” is not two names"),
        ("Naam;1;2\nAns;5;6\n;1;2", "Row 3: it has results, but no name"),
        ("Naam,1,2\nAns,5,6\nBep,1,2\nCis,4,5,7", "Row 4: it has more cells"),
        ("Naam;1;2;Handicap\nAns;5;6;3", "Column 4 (“Handicap”) has numbers"),
        ("Naam;Lid sinds jan 2020;1;2\nAns;1;5;6", "Column 2 (“Lid sinds jan 2020”) has numbers"),
        ("Jaar;Winnaar;Punten\n2022;Jan;60\n2023;Els;70", "has numbers"),
        ("Ans;62;78\nBep;40;58", "Column 2 has numbers"),
        ("Naam;Avond;Avond\nAns;5;6", "Two evenings have the heading"),
        ("Naam;1;2\nAns;5;6\nNaam;3;4\nAns B;1;2", "Row 3: it looks like headings"),
        ("Speler;Ans;Bep\nAvond 1;5;6\nAvond 2;1;2", "it looks like headings"),
        ("Naam;Punten;Naam;Punten\nAns;5;Bep;6", "all hold names"),
        ("Plaats;Naam;Punten\n1;Ans;70\n;Bep;60", "Row 3: its place or its points are missing"),
        ("Naam;E-mail\nAns;ans@example.org", "No column with points or places"),
        ("Naam;1;2", "no results"),
    ],
)
def test_what_is_unclear_is_refused_by_name(text, said):
    with pytest.raises(Invalid) as refusal:
        read(text)
    assert said in str(refusal.value)


@pytest.mark.parametrize(
    ("cell", "value"),
    [("−6", -6), ("1.234,5", "1234.5"), ("1,234.50", "1234.5"), ("1'234", 1234), ("6.2E+01", 62), ("-0", 0)],
)
def test_numbers(cell, value):
    assert str(figures.points(cell)) == f"{Decimal(value):.2f}"
