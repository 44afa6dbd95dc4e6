import io

import pytest
from PIL import Image

from tests.pdfs import pages_of
from tournaments.documents import Document, NotSet, qr_code

LAYOUT = """#import "/documents/base.typ": *
#show: base.with(title: "Test")
#set page(width: 12cm, height: 8cm, margin: 1cm)
#for name in data.names [#fitted(2cm, name) #pagebreak(weak: true)]
#if "logo" in data [#image(data.logo, width: 100%) #qr(data.qr, 2cm)]
"""


@pytest.fixture(autouse=True)
def layouts(settings, tmp_path):
    (tmp_path / "documents").mkdir()
    (tmp_path / "documents/base.typ").write_bytes((settings.TEMPLATE_FOLDER / "documents/base.typ").read_bytes())
    (tmp_path / "names.typ").write_text(LAYOUT)
    settings.TEMPLATE_FOLDER = tmp_path


def test_names_come_out_as_typed():
    names = ["<b>#Vet</b>", '#read("/main.typ") $x$ *a* _b_ @c \\ // d', "Zoë -- Łukasz 'Şahin' Nguyễn", "Feest 🎉"]
    assert pages_of(Document("names.typ", {"names": names}).pdf()) == names


@pytest.mark.parametrize("name", ["W" * 200, "Wam " * 100, "W" * 21])
def test_a_long_name_stays_whole_and_inside_its_room(name):
    document = Document("names.typ", {"names": [name]})
    assert "".join(pages_of(document.pdf())).replace(" ", "") == name.replace(" ", "")
    (picture,) = document.pictures(ppi=254)
    _left, _top, right, bottom = Image.open(io.BytesIO(picture)).convert("L").point(lambda v: v < 128).getbbox()
    assert right <= 1105
    assert bottom <= 315


def test_bytes_arrive_as_an_image():
    logo = io.BytesIO()
    Image.new("RGB", (100, 10), (255, 0, 0)).save(logo, "PNG")
    data = {"names": [], "logo": logo.getvalue(), "qr": qr_code("http://127.0.0.1/")}
    (picture,) = Document("names.typ", data).pictures(ppi=254)
    assert Image.open(io.BytesIO(picture)).convert("RGB").getpixel((600, 150)) == (255, 0, 0)


def test_a_fault_in_a_layout_is_named():
    with pytest.raises(NotSet, match='does not contain key "names"'):
        Document("names.typ", {}).pdf()
