import random
import subprocess
import sys
from io import BytesIO

import pytest
from PIL import Image

from tests.tournaments.photos.pictures import from_a_phone, opened, picture, red_corners
from tournaments import limits
from tournaments.domain.errors import BadInput
from tournaments.domain.photos.shrinking import shrink


def shrunk(data):
    return shrink(BytesIO(data))


@pytest.mark.parametrize(
    ("orientation", "size", "corner"),
    [
        (1, (1280, 960), "top left"),
        (2, (1280, 960), "top right"),
        (3, (1280, 960), "bottom right"),
        (6, (960, 1280), "top right"),
        (8, (960, 1280), "bottom left"),
    ],
)
def test_a_phones_photo_comes_out_upright_small_and_without_metadata(orientation, size, corner):
    jpeg = shrunk(from_a_phone(orientation=orientation) + b"Secretphone's video")
    assert (opened(jpeg).size, red_corners(jpeg)) == (size, [corner])
    assert (b"Secretphone" in jpeg, dict(opened(jpeg).getexif())) == (False, {})


@pytest.mark.parametrize(
    ("kind", "mode"),
    [("JPEG", "L"), ("JPEG", "CMYK"), ("MPO", "RGB"), ("PNG", "RGB"), ("PNG", "RGBA"), ("PNG", "P"), ("PNG", "LA")],
)
def test_every_usual_kind_keeps_its_picture(kind, mode):
    jpeg = shrunk(picture((1400, 700), kind, mode))
    assert (opened(jpeg).format, opened(jpeg).size, red_corners(jpeg)) == ("JPEG", (1280, 640), ["top left"])


def test_what_is_transparent_becomes_white():
    Image.new("RGBA", (8, 8), (0, 0, 0, 0)).save(file := BytesIO(), "PNG")
    assert opened(shrink(file)).getpixel((4, 4)) == (255, 255, 255)


def test_a_scan_with_16_bits_of_grey_keeps_its_shades():
    Image.new("I;16", (2600, 8), 0x4000).save(file := BytesIO(), "PNG")
    assert opened(shrink(file)).getpixel((0, 0)) == (64, 64, 64)


def test_noise_fits_the_limit_too():
    Image.frombytes("RGB", (1280, 1280), random.Random(1).randbytes(3 * 1280**2)).save(file := BytesIO(), "JPEG")
    assert len(shrink(file)) <= limits.SHRUNK_PHOTO_BYTES < len(file.getvalue())


def claiming(side, **options):
    """A small JPEG that says that it is this wide and high."""
    return picture(**options).replace(b"\x08\x00\x30\x00\x40", b"\x08" + side.to_bytes(2) * 2)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "cannot be read"),
        (b"<svg onload='alert(1)'/>", "cannot be read"),
        (picture(kind="GIF"), "JPEG or PNG"),
        (picture((800, 600))[:-2000], "whole JPEG"),
        (picture((800, 600), "PNG")[:-500], "whole JPEG"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC"),
        (claiming(60_000), "at most 70 megapixels"),
        (claiming(4_000, progressive=True), "at most 13 megapixels"),
    ],
    ids=["empty", "svg", "gif", "cut jpeg", "cut png", "heic", "huge", "progressive"],
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(BadInput, match=cause):
        shrunk(data)


def damaged(data, chance):
    changed = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        changed[chance.randrange(min(len(data), 400))] = chance.randrange(256)
    return bytes(changed)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_damaged_file_is_read_or_refused():
    chance, outcomes = random.Random(1), set()
    for data in [from_a_phone((64, 48)), picture(kind="PNG", mode="P")] * 100:
        try:
            outcomes.add(opened(shrunk(damaged(data, chance))).format)
        except BadInput:
            outcomes.add("refused")
    assert outcomes == {"JPEG", "refused"}


@pytest.mark.server
def test_a_server_without_photos_does_not_load_pillow():
    script = "import django, sys; django.setup(); import keezen_site.urls; sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
