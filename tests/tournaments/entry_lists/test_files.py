"""File formats. All names are made up."""

import csv
import io
import json
import unicodedata
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from tournaments.entry_lists import MAX_BYTES, MAX_NAME, Sheet, guess_layout, read_entries, read_sheet
from tournaments.text import Invalid

ROWS = [
    ["Made-up list"],
    [],
    ["Nr", "Teamnaam", "Speler 1", "Speler 2"],
    [1, "Café 't Pionnetje", "Zoë van Dam", "Jan de Vries"],
    [2, 'Eén; twee, "drie"', "Renée Köhler", "Ali Çelik"],
    [3, "4 Terug", "Bep van 't Veld", "Cor Smit-de Wit"],
]
EXPECTED = [(row, number, name, tuple(players)) for row, (number, name, *players) in enumerate(ROWS[3:], 4)]
XLS = Path(__file__).with_name("made-up.xls").read_bytes()


def entries(data):
    sheet = read_sheet(data)
    return [(entry.row, entry.number, entry.name, entry.players) for entry in read_entries(sheet, guess_layout(sheet))]


def as_csv(rows=ROWS, delimiter=";", line_end="\r\n"):
    text = io.StringIO(newline="")
    csv.writer(text, delimiter=delimiter, lineterminator=line_end).writerows(rows)
    return text.getvalue()


def as_xlsx(*tabs, then=lambda workbook: None):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as workbook:
        for rows in tabs:
            sheet = workbook.add_worksheet()
            for index, row in enumerate(rows):
                sheet.write_row(index, 0, row)
        then(workbook)
    return data.getvalue()


def as_zip(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def ods_cell(value):
    kind = f'"float" office:value="{value}"' if isinstance(value, int) else '"string"'
    return f"<table:table-cell office:value-type={kind}><text:p>{escape(str(value))}</text:p></table:table-cell>"


def as_ods(last_rows="", first_rows=""):
    padding = '<table:table-cell table:number-columns-repeated="1020"/>'
    rows = first_rows + "".join(
        f"<table:table-row>{''.join(map(ods_cell, row))}{padding}</table:table-row>" for row in ROWS
    )
    rows += f'<table:table-row table:number-rows-repeated="1048000">{padding}</table:table-row>{last_rows}'
    names = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    body = f'<office:spreadsheet><table:table table:name="Koppels">{rows}</table:table></office:spreadsheet>'
    content = f"<office:document-content {names}><office:body>{body}</office:body></office:document-content>"
    return as_zip(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": content,
        }
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_every_kind_of_csv_gives_the_same_entries(encoding, delimiter, line_end):
    assert entries(as_csv(ROWS, delimiter, line_end).encode(encoding)) == EXPECTED


FORMS = {
    "xlsx": as_xlsx(ROWS),
    "xlsx with notes on its first tab": as_xlsx([["Koffie", 40], ["Koek", 12]], [], ROWS),
    "xlsx with far-away formatting": as_xlsx(
        ROWS, then=lambda book: book.worksheets()[0].write_blank("XFD1048576", None, book.add_format({"bold": True}))
    ),
    "xls": XLS,
    "ods": as_ods(),
    "pasted": "\n".join("\t".join(map(str, row)) for row in ROWS),
    "sep line": ("sep=;\r\n" + as_csv()).encode("utf-8-sig"),
    "a million empty rows": as_csv() + ";;;\r\n" * 1_000_000,
    "two encodings": as_csv(ROWS[:4]).encode("utf-8") + as_csv(ROWS[4:]).encode("cp1252"),
    "utf-8 saved again as windows-1252": as_csv().encode("utf-8").decode("cp1252").encode("utf-8"),
    "loose accents": unicodedata.normalize("NFD", as_csv()),
    "invisible characters": as_csv().replace("Jan de", " Ja\x00n\u200b\xa0 de\u202e") + "\x1a",
    "numbers as a sheet may show them": as_csv().replace("\n1;", "\n1.0;").replace("\n2;", "\n2,00E+00;"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_other_form_gives_the_same_entries(form):
    assert entries(FORMS[form]) == EXPECTED


def test_a_hidden_tab_is_passed_over():
    def hide_first(workbook):
        workbook.worksheets()[1].activate()
        workbook.worksheets()[0].hide()

    sheet = read_sheet(as_xlsx(ROWS[:4], ROWS, then=hide_first))
    assert (sheet.tab, len(sheet.rows)) == ("Sheet2", 5)
    assert Sheet.from_json(json.loads(json.dumps(sheet.to_json()))) == sheet


@pytest.mark.parametrize("delimiter", [";", "\t"])
def test_quotation_marks_typed_by_hand_stay_in_the_name(delimiter):
    text = 'Team;Speler 1;Speler 2\n"De" Keezers;Ans;Bep\nDe "Blokkade";Cor;Dik'.replace(";", delimiter)
    assert [name for _, _, name, _ in entries(text)] == ['"De" Keezers', 'De "Blokkade"']


def test_a_line_break_inside_a_cell_does_not_count_as_a_row():
    text = 'Team,Spelers\n"Twee\nregels","Ans Bos\nBep Dam"\nDrie,Cor & Dik\n'
    assert entries(text) == [(2, None, "Twee regels", ("Ans Bos", "Bep Dam")), (3, None, "Drie", ("Cor", "Dik"))]


REFUSED = {
    "nothing": (b"", "no entries"),
    "headings only": (as_csv(ROWS[:3]), "no entries"),
    "open quote": ('Team;Speler 1;Speler 2\nA;Ans;Bep\n"B;Cor;Dik\nC;Els;Fie\n', "Row 3: a quotation mark"),
    "unquoted comma": ("Team,Speler 1,Speler 2\nA,Ans,Bep\nJa, Nee,Cor,Dik\nC,Els,Fie", "Row 3: there are more cells"),
    "pdf": (b"%PDF-1.7\n1 0 obj", "not a spreadsheet"),
    "picture": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a spreadsheet"),
    "word document": (as_zip({"word/document.xml": "<document/>"}), "not a spreadsheet"),
    "half an xlsx": (as_xlsx(ROWS)[:3000], "damaged"),
    "half an xls": (XLS[:1500], "damaged"),
    "too many bytes": (b"a" * (MAX_BYTES + 1), "larger than 10 MB"),
    "too many rows": ("a;b\n" * 50_001, "too large"),
    "too many columns": (as_csv() + "a;" * 500, "too large"),
    "zip bomb": (as_zip({"xl/sharedStrings.xml": bytes(101_000_000)}), "too large"),
    "far cell in xlsx": (as_xlsx(ROWS, then=lambda book: book.worksheets()[0].write("XFD1048576", 1)), "stray cell"),
    "far cell in ods": (as_ods(f"<table:table-row>{ods_cell(1)}</table:table-row>"), "stray cell"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_what_cannot_be_read_is_refused_with_its_cause(case):
    data, cause = REFUSED[case]
    with pytest.raises(Invalid, match=cause):
        entries(data)


def test_ten_thousand_teams_fit():
    rows = [ROWS[2], *([n, f"Team {n}", f"Ans {n}", f"Bep {n}"] for n in range(1, 10_001))]
    assert entries(as_csv(rows))[-1] == (10_001, 10_000, "Team 10000", ("Ans 10000", "Bep 10000"))


SNIPPETS = st.sampled_from([b'"', b";", b"\n", b"\r", b"\t", b"\x00", b"\xff", b"&", b"x" * 130]) | st.binary(
    max_size=3
)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.tuples(st.integers(0, 200), SNIPPETS), max_size=4))
def test_a_damaged_csv_gives_clean_entries_or_a_sentence(damage):
    data = as_csv().encode()
    for position, snippet in damage:
        data = data[:position] + snippet + data[position:]
    try:
        read = entries(data)
    except Invalid as refusal:
        assert refusal.sentences
        return
    for _, _, name, players in read:
        assert len(players) == 2 or (name and not players)
        assert max(map(len, (name, *players))) <= MAX_NAME
        assert not any(unicodedata.category(character) == "Cc" for character in "".join((name, *players)))
