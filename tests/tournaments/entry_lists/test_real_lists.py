"""Lists as forms and clubs make them, and what the reader says that it leaves out. All names are made up."""

import pytest

from tests.tournaments.entry_lists.test_files import as_ods, as_xlsx
from tournaments.entry_lists import guess_layout, read_list, read_sheet
from tournaments.text import Invalid

FORMS = "ID;Begintijd;Tijd van voltooien;E-mail;Naam"
SENT = "1;2-2-27 19:04:11;2-2-27 19:05:40"


def read(data, players=2):
    sheet = read_sheet(data)
    return read_list(sheet, guess_layout(sheet, players), players)


def teams(data):
    return [(entry.name, *entry.players) for entry in read(data).entries]


def notes(data):
    return list(map(str, read(data).notes))


@pytest.mark.parametrize("name", ["Het Duo", "De Spelers", "Het Koppel", "The Team", "Die Mannschaft"])
@pytest.mark.parametrize("position", range(3))
@pytest.mark.parametrize("more", ["", ";betaald"])
def test_a_team_name_is_never_taken_for_the_headings(name, position, more):
    rows = [("De Azen", "Jan Smit", "Els Bos"), ("Vier Terug", "Kees Dam", "Ria Kok")]
    rows.insert(position, (name, "Cor Wit", "Ans Mol"))
    assert teams("\n".join(";".join(row) + more for row in rows)) == rows


def test_headings_may_have_an_article():
    assert teams("Het team;De spelers\nDe Azen;Ans & Bep") == [("De Azen", "Ans", "Bep")]
    assert [entry.players for entry in read("De spelers\nAns Mol", players=1).entries] == [("Ans Mol",)]


def test_a_bare_heading_word_in_the_middle_of_a_list_is_a_team():
    assert len(teams("De Azen;Jan Smit;Els Bos\nDuo;Cor Wit;Ans Mol\nVier Terug;Kees Dam;Ria Kok")) == 3


def test_a_name_beside_both_players_is_the_team():
    text = (
        "Nr;Name;Verein;Spieler\n1;Die Flinken;SV Nordtal;Uwe Brandl / Gisela Roth\n"
        "2;Joker Sieben;Spieltreff Süd;Timo Kranz / Britta Sommer"
    )
    assert teams(text) == [
        ("Die Flinken", "Uwe Brandl", "Gisela Roth"),
        ("Joker Sieben", "Timo Kranz", "Britta Sommer"),
    ]


def test_an_anonymous_form_gives_the_address_that_was_typed():
    text = f"{FORMS};Teamnaam;Speler 1;Speler 2;Je e-mailadres\n{SENT};anonymous;;Vier Terug;Harm;Roos;harm@example.org"
    [entry] = read(text).entries
    assert (entry.name, entry.players, entry.email) == ("Vier Terug", ("Harm", "Roos"), "harm@example.org")


@pytest.mark.parametrize(
    ("questions", "answers"),
    [
        ("Je voor- en achternaam;Naam van je partner", "Daan Overbeek;Daan Overbeek;Fleur Wessels"),
        ("Speler 1;Speler 2", "Overbeek, D.;Daan Overbeek;Fleur Wessels"),
        ("Naam van je partner", "Daan Overbeek;Fleur Wessels"),
    ],
)
def test_the_name_that_a_form_adds_itself_is_used_only_if_it_is_needed(questions, answers):
    assert teams(f"{FORMS};{questions}\n{SENT};daan@example.org;{answers}") == [("", "Daan Overbeek", "Fleur Wessels")]


def test_a_form_that_both_partners_sent_counts_once():
    text = (
        "Tijdstempel,E-mailadres,Je naam,Naam van je partner\n"
        "1-2-2027 10:00:00,stijn@example.org,Stijn Rademaker,Vera Oomen\n"
        "1-2-2027 11:10:00,gea@example.org,Gea Postma,Arie Postma\n"
        "2-2-2027 20:15:00,vera@example.org,Vera Oomen,Stijn Rademaker\n"
    )
    assert teams(text) == [("", "Stijn Rademaker", "Vera Oomen"), ("", "Gea Postma", "Arie Postma")]
    assert "Row 4: the same as row 2, so it counts once." in notes(text)
    assert "Row 4: Vera Oomen is also in row 2" in notes(text.replace("Oomen,Stijn", "Oomen,S."))[-1]


@pytest.mark.parametrize(
    ("cell", "players"),
    [
        ("Jan en Els de Vries", ("Jan de Vries", "Els de Vries")),
        ("Jan & Els Bos", ("Jan Bos", "Els Bos")),
        ("Jan-Willem en Anne Marie van 't Veld", ("Jan-Willem van 't Veld", "Anne Marie van 't Veld")),
        ("Uwe und Gisela Roth", ("Uwe Roth", "Gisela Roth")),
        ("Jan en Els", ("Jan", "Els")),
        ("Jan en Els B.", ("Jan", "Els B.")),
        ("Jan / Els Bos", ("Jan", "Els Bos")),
        ("Jan Smit en Els de Vries", ("Jan Smit", "Els de Vries")),
    ],
)
def test_a_couple_shares_its_surname(cell, players):
    assert teams(f"Spelers\n{cell}") == [("", *players)]


@pytest.mark.parametrize(
    ("cell", "phone"),
    [(612345678, "0612345678"), (31612345678, "+31612345678"), (1701234567, "01701234567"), (123456, "123456")],
)
def test_a_phone_number_that_was_stored_as_a_figure_is_whole_again(cell, phone):
    assert read(as_xlsx([["Spelers", "Telefoon"], ["Ans & Bep", cell]])).entries[0].phone == phone


def test_a_phone_number_that_was_rounded_is_named():
    with pytest.raises(Invalid, match=r"Row 2: the phone number .* has lost digits"):
        read("Spelers;Telefoon\nAns & Bep;3,16123E+10")


@pytest.mark.parametrize("heading", ["Team", "E-mail", "Betaald"])
def test_a_formulas_error_in_xlsx_is_named(heading):
    def write_error(workbook):
        workbook.worksheets()[0].write_formula(1, 1, "=NA()", None, "#N/A")

    with pytest.raises(Invalid, match="Row 2: “#N/A” is a formula's error"):
        read(as_xlsx([["Spelers", heading], ["Ans & Bep"]], then=write_error))


def test_a_formulas_error_in_ods_is_named():
    cell = (
        '<table:table-cell office:value-type="string" office:string-value=""><text:p>#N/A</text:p></table:table-cell>'
    )
    sheet = read_sheet(as_ods(first_rows=f"<table:table-row>{cell}</table:table-row>"))
    assert sheet.rows[0].text == "#N/A"


@pytest.mark.parametrize(
    ("heading", "staying", "leaving"),
    [
        ("Status", "Confirmed", "Cancelled"),
        ("Status", "", "Wachtlijst"),
        ("Opmerking", "Komt later", "afgemeld (ziek)"),
        ("Afgemeld?", "nee", "ja"),
        ("Betaald", "ja", "Geannuleerd"),
    ],
)
def test_a_cancelled_row_is_not_entered(heading, staying, leaving):
    listed = read(f"Spelers;{heading}\nAns & Bep;{staying}\nCor & Dik;{leaving}")
    assert [entry.players for entry in listed.entries] == [("Ans", "Bep")]
    assert [entry.players for entry in listed.without_place] == [("Cor", "Dik")]
    assert str(listed.notes[-1]) == f"Row 3: not entered, because it is marked “{leaving}”."


def test_a_team_that_cancelled_and_signed_up_again_is_entered():
    [entry] = read("Team;Spelers;Status\nA;Ans & Bep;Cancelled\nB;Cor;Cancelled\nA;Ans & Bep;Paid").entries
    assert (entry.row, entry.paid) == (4, True)


def test_all_that_is_not_read_is_named():
    rows = [
        ["Made-up list"],
        ["Spelers", "Ronde 1", "Punten", "Dieet", "Leeg"],
        ["Ans & Bep", 8, 26, "vega", "", "bellen"],
        ["Totaal", 8],
    ]
    assert notes(as_xlsx(rows, [["Prijzen"]])) == [
        "Only the tab “Sheet1” is read, and not: Sheet2.",
        "Row 1 is above the headings, and is not read: “Made-up list”.",
        "Column 6 is not read. It starts with “bellen”.",
        "Scores are not imported (Ronde 1, Punten). Results are entered at the score desk.",
        "These columns are not read: Dieet.",
        "Row 4: “Totaal, 8” is not read as an entry.",
    ]


@pytest.mark.parametrize("top", ["", "Teamnaam\n", "Team;Speler 1;Speler 2\n", "De teams\n"])
def test_a_list_may_have_team_names_only(top):
    assert teams(f"{top}De Azen\nHet Duo\nKees & Co") == [("De Azen",), ("Het Duo",), ("Kees & Co",)]


def test_among_full_rows_a_team_without_players_needs_a_number():
    text = "Nr;Team;Spelers\n1;De Azen;Ans & Bep\n{};Reserves;"
    assert teams(text.format(2))[1] == ("Reserves",)
    with pytest.raises(Invalid, match="If “Reserves” is a team, give it a number"):
        read(text.format(""))


def test_a_remark_that_only_starts_like_a_cancellation_is_entered_and_named():
    text = "Spelers;Opmerking\nAns & Bep;komt niet eten\nCor & Dik;afgemeld voor ronde 3\nEls & Fie;afgemeld op 3 mei"
    assert teams(text) == [("", "Ans", "Bep"), ("", "Cor", "Dik")]
    assert notes(text)[0].endswith("entered as usual: komt niet eten; afgemeld voor ronde 3.")


@pytest.mark.parametrize(("heading", "count"), [("Lunch", 2), ("Eet mee", 2), ("Bijzonderheden", 1), ("", 1)])
def test_a_team_that_cancels_only_its_lunch_is_entered(heading, count):
    assert len(teams(f"Team;Spelers;{heading}\nA;Ans & Bep;ja\nB;Cor & Dik;afgemeld")) == count


def test_headings_are_found_right_under_a_title():
    assert teams("Lijst 2027\nHet team;De spelers\nDe Azen;Ans & Bep") == [("De Azen", "Ans", "Bep")]
    listed = read("Toernooi;12 maart\nNaam;Woonplaats\nJan Bos;Ede", players=1)
    assert [entry.players for entry in listed.entries] == [("Jan Bos",)]
