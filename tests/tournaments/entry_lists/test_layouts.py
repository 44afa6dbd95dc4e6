"""Headings, the ways to lay out a team, and unclear rows. All names are made up."""

import pytest

from tournaments.entry_lists import Layout, ListedEntry, guess_layout, read_entries, read_sheet
from tournaments.text import Invalid

TEAMS = [("De Azen", ("Jan de Vries", "Els Bos")), ("Kees & Co", ("Kees Smit", "Ria van der Meer"))]
ONE_ROW = "De Azen;Jan de Vries;Els Bos\nKees & Co;Kees Smit;Ria van der Meer"
TWO_ROWS = "De Azen;Jan de Vries\nDe Azen;Els Bos\nKees & Co;Kees Smit\nKees & Co;Ria van der Meer"
IN_PARTS = "De Azen;Jan;de;Vries;Els;;Bos\nKees & Co;Kees;-;Smit;Ria;van der;Meer"


def read(text, players=2):
    sheet = read_sheet(text)
    return read_entries(sheet, guess_layout(sheet, players), players)


@pytest.mark.parametrize(
    "text",
    [
        f"Teamnaam;Speler 1;Speler 2\n{ONE_ROW}",
        f"TEAM NAME;player_1;Player2\n{ONE_ROW}",
        f"Mannschaft;Spieler/in 1;Spieler/in 2\n{ONE_ROW}",
        f"Naam;Deelnemer A;Deelnemer B\n{ONE_ROW}",
        f"Koppel;Naam;Naam partner\n{ONE_ROW}",
        f"Team;Naam;Naam\n{ONE_ROW}",
        f"Team;Name 1;Name 2\n{ONE_ROW}",
        f"Wat is de naam van jullie team?;Voor- en achternaam 1e speler *;Tweede speler (voluit)\n{ONE_ROW}",
        f"Deelnemers\n\nTeam;Speler 1;Speler 2\n{ONE_ROW}\nTeam;Speler 1;Speler 2\n;;\nTotaal;2;",
        ONE_ROW,
        f"Équipe;Joueur 1;Joueur 2\n{ONE_ROW}",
        f"Team;Naam\n{TWO_ROWS}",
        TWO_ROWS,
        "Team;Speler\nDe Azen;Jan de Vries\nKees & Co;Kees Smit\nde  azen;Els Bos\nKees & Co;Ria van der Meer",
        "Team;Speler\nDe Azen;Jan de Vries\n;Els Bos\nKees & Co;Kees Smit\n;Ria van der Meer",
        "Team;Spelers\nDe Azen;Jan de Vries en Els Bos\nKees & Co;Kees Smit / Ria van der Meer",
        "Team;Namen\nDe Azen;Jan de Vries, Els Bos\nKees & Co;Kees Smit&Ria van der Meer",
        "Team;Name\nDe Azen;Jan de Vries und Els Bos\nKees & Co;Kees Smit - Ria van der Meer",
        "De Azen;Jan de Vries + Els Bos\nKees & Co;Kees Smit and Ria van der Meer",
        f"Team;Voornaam 1;Tussenvoegsel 1;Achternaam 1;Voornaam 2;Tussenvoegsel 2;Achternaam 2\n{IN_PARTS}",
        f"Team;First name;Infix;Last name;First name;Infix;Last name\n{IN_PARTS}",
        f"Team;Speler 1;;;Speler 2;;\n;Voornaam;tv;Achternaam;Voornaam;tv;Achternaam\n{IN_PARTS}",
        "Name;Vorname;Team\nde Vries;Jan;De Azen\nBos;Els;De Azen\nSmit;Kees;Kees & Co\nvan der Meer;Ria;Kees & Co",
        "Speler 2;Opmerking over het team;Aantal spelers;Team;Speler 1\n"
        "Els Bos;x;2;De Azen;Jan de Vries\nRia van der Meer;;2;Kees & Co;Kees Smit",
    ],
)
def test_every_way_to_lay_out_teams_gives_the_same_entries(text):
    assert [(entry.name, entry.players) for entry in read(text)] == TEAMS


def test_every_detail_is_read():
    text = (
        "Startnr.;Team;Speler 1;Speler 2;E-mail speler 1;E-mail speler 2;Tel.;Vereniging;Vaste tafel;Betaald?\n"
        "#7;Geen;Ans;Bep;n.v.t.;Bep <bep@example.org>;06-00000000;De Pion;3;€ 7,50\n"
        "8;;Cor;Dik;;;;;nee;nog niet\n"
        "9;;;;;;;;;"
    )
    assert read(text) == [
        ListedEntry(2, 7, "Geen", ("Ans", "Bep"), "bep@example.org", "06-00000000", "De Pion", 3, True),
        ListedEntry(3, 8, "", ("Cor", "Dik")),
    ]


def test_columns_without_headings_are_known_by_their_content():
    sheet = read_sheet("1\tDe Spelers\tAns\tBep\tans@example.org\t0600000000\tja\t01-11-2026\n")
    assert guess_layout(sheet) == Layout(
        None, ("number", "team", "player-1", "player-2", "email", "phone", "paid", "ignore")
    )


def test_a_team_column_may_hold_numbers_or_both_names():
    assert read("Team;Naam\n4;Ans\n4;Bep") == [ListedEntry(2, 4, "", ("Ans", "Bep"))]
    assert read("Koppel\nAns & Bep") == [ListedEntry(2, None, "", ("Ans", "Bep"))]


def test_numbers_that_count_players_are_not_team_numbers():
    assert read("Nr;Team;Naam\n1;A;Ans\n2;A;Bep") == [ListedEntry(2, None, "A", ("Ans", "Bep"))]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Deelnemers\nNaam\nVries, Jan de\nBos, Els", ["Vries, Jan de", "Bos, Els"]),
        ("Jan v/d Berg\nEls Bos", ["Jan v/d Berg", "Els Bos"]),
        ("Voornaam,Achternaam,Club\nJan,Null,De Pion\nEls,Bos,De Pion", ["Jan Null", "Els Bos"]),
        ("Nr;Naam\n1;Jan Smit\n2;Jan Smit", ["Jan Smit", "Jan Smit"]),
    ],
)
def test_a_list_of_individuals_has_one_player_an_entry(text, names):
    assert [entry.players for entry in read(text, players=1)] == [(name,) for name in names]


def test_a_form_that_was_sent_twice_counts_once():
    assert read("Team;Speler 1;Speler 2;Betaald\nA;Ans;Bep;\na;Bep;Ans;ja") == [
        ListedEntry(2, None, "A", ("Ans", "Bep"), paid=True)
    ]


def test_one_refusal_names_every_unclear_row_and_its_cause():
    rows_and_causes = [
        ("1;A;Ans;Bep;", None),
        ("1;B;Cor;Dik;", "number 1 is also in row 2"),
        ("3;C;Els;;", "only one player is named (Els)"),
        (";D;;;", "no player is named"),
        ("2,5;E;Fie;Gijs;", "“2,5” is not a whole number"),
        ("6;F;Han;Ida;ida at home", "not an e-mail address"),
        (f"7;{'G' * 121};Jo;Kim;", "longer than 120 characters"),
        ("8;H;Lex;lex;", "both players are called Lex"),
        ("9;I;#REF!;Mia;", "formula's error"),
        ("10;J;Ren\ufffd;Mia;", "has lost a letter"),
        ("11;K;Nel;nel@example.org;", "not a person's name"),
        (";L;Otto;Pia;", None),
        (";L;Ria;Sem;", "the team name “L” is also in row 13"),
        (";M;Pia;Otto;", "Pia & Otto is also in row 13"),
    ]
    with pytest.raises(Invalid) as refusal:
        read("\n".join(["Nr;Team;Speler 1;Speler 2;E-mail", *(row for row, _ in rows_and_causes)]))
    expected = [(row, cause) for row, (_, cause) in enumerate(rows_and_causes, 2) if cause]
    for sentence, (row, cause) in zip(refusal.value.sentences, expected, strict=True):
        assert str(sentence).startswith(f"Row {row}: ")
        assert cause in str(sentence)


@pytest.mark.parametrize(
    ("text", "players", "cause"),
    [
        ("Team;Naam\nA;Ans\nA;Bep\nA;Cor", 2, "Row 2: this team is on more than two rows: 2, 3, 4"),
        ("Team;Naam\nA;Ans\nA;Bep\nB;Cor\n;Dik", 2, "Row 4: only one player.* Row 5: only one player"),
        ("Team;Naam;Vaste tafel\nA;Ans;1\nA;Bep;2", 2, "Row 2: this team has 1 here, but 2 in row 3"),
        ("Team;Spelers\nA;Ans, Bep", 2, "Row 2: only one player"),
        ("Team;Spelers\nA;Ans & Bep & Cor", 2, "Row 2: 3 players are named"),
        ("Speler 1;Speler 2\nAns;Bep", 1, "Row 2: 2 players are named"),
        ("Naam\nJan Smit\nJan Smit", 1, "Row 3: Jan Smit is also in row 2"),
        ("Ans;Bos;Bep;Dam\nCor;Smit;Dik;Wit", 2, "No column with players' names"),
        ("Team;Wie;Met wie\nA;Ans Bos;Bep Dam", 2, "No column with players' names"),
        ("Team;Team;Spelers\nA;B;Ans & Bep", 2, "More than one column is read as “Team name”"),
        ("Club;Spelers\n" + "A;\n" * 150, 2, "Row 101: no player is named. Unclear rows not shown here: 50"),
    ],
)
def test_what_is_ambiguous_is_not_guessed(text, players, cause):
    with pytest.raises(Invalid, match=cause):
        read(text, players)


def test_the_organiser_can_reassign_columns():
    sheet = read_sheet("Wie;Met wie;Wat\nAns;Bep;A")
    assert read_entries(sheet, Layout(1, ("player-1", "player-2", "team"))) == [
        ListedEntry(2, None, "A", ("Ans", "Bep"))
    ]
    with pytest.raises(Invalid, match="each of the 3 columns"):
        read_entries(sheet, Layout(1, ("player-1", "age", "team")))
    with pytest.raises(Invalid, match="names that other columns hold too"):
        read_entries(sheet, Layout(1, ("players", "player-2", "team")))


@pytest.mark.parametrize(("team", "wins"), [("Koppel", "Keer gewonnen"), ("Team", "Gewonnen partijen")])
def test_dutch_standings_of_this_release_and_the_first_are_read_as_a_list(team, wins):
    listed = read(
        f"Plaats;Nummer;{team};Speler 1;Speler 2;Punten;{wins};Ronde 1;Opmerkingen\n"
        "1;7;De Azen;Jan de Vries;Els Bos;26;1;26;\n2;4;Kees & Co;Kees Smit;Ria van der Meer;6;0;6;"
    )
    assert [(entry.name, entry.players) for entry in listed] == TEAMS
    assert [entry.number for entry in listed] == [7, 4]
