import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games import engine
from games.encodings import encoding_of
from tournaments.entry_lists import read_sheet
from tournaments.text import Invalid

WESTERN = ["Jan Smit", "Zoë", "Éva", "Müller", "D’Hondt", "“Top”", "€10", "€ 12,50", "a@example.org", "1", ""]
OTHERS = ["Łukasz", "Şahin", "Иван", "★ Sterren", "李", "🎲"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(data=st.data())
def test_a_short_list_reads_alike_in_every_encoding(encoding, data):
    cells = st.sampled_from(WESTERN if encoding == "cp1252" else WESTERN + OTHERS)
    rows = data.draw(st.lists(st.lists(cells, min_size=1, max_size=4), min_size=1, max_size=5))
    text = "Speler 1;Speler 2\r\n" + "\r\n".join(map(";".join, rows))
    assert text.encode(encoding).decode(encoding_of(text.encode(encoding))) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("text", ["Jan;Éva\n", "Zoë,Piet", "# boete €5\nA fold\n", "Één André,,,,,,"])
def test_a_few_bytes_are_enough(text, encoding):
    assert engine.decode(text.encode(encoding)) == text


@pytest.mark.parametrize("padding", ["", " "])
def test_a_file_in_another_encoding_is_refused_where_that_shows(padding):
    data = f"Jan Müller;Els Bos{padding}".encode("cp850")
    with pytest.raises(Invalid, match="Save the list as"):
        read_sheet(data)
    with pytest.raises(engine.NotationError, match="not text"):
        engine.decode(data)
