import random
from io import BytesIO

import pytest
from PIL import Image, ImageCms, ImageDraw, PngImagePlugin

from tests.tournaments.photos.pictures import ORIENTATION, from_a_phone, opened, picture, red_corners
from tournaments import limits
from tournaments.domain.errors import BadInput
from tournaments.domain.face.encoding import encode


def kept(content):
    return encode(BytesIO(content)).content


def saved(image, kind="PNG", **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def ring(ink):
    """A clear margin of 10 pixels, a square of ink, and a clear middle."""
    image = Image.new("RGBA", (80, 80))
    image.paste(ink, (10, 10, 70, 70))
    image.paste((0, 0, 0, 0), (30, 30, 50, 50))
    return image


def test_a_phones_picture_is_upright_small_and_without_metadata():
    content = kept(from_a_phone())
    assert (opened(content).size, red_corners(content)) == ((600, 800), ["top right"])
    assert b"Secretphone" not in content
    assert not opened(content).getexif()


@pytest.mark.parametrize(("kind", "mode"), [("PNG", "RGB"), ("PNG", "P"), ("WEBP", "RGB"), ("MPO", "RGB")])
def test_every_kind_is_turned_upright(kind, mode):
    exif = Image.Exif()
    exif[ORIENTATION] = 6
    more = {"save_all": True, "append_images": [Image.new("RGB", (8, 8))]} if kind == "MPO" else {}
    assert red_corners(kept(picture(kind=kind, mode=mode, exif=exif, **more))) == ["top right"]


def test_nothing_but_pixels_comes_through_a_png():
    texts = PngImagePlugin.PngInfo()
    texts.add_text("Comment", "<script>alert(1)</script>")
    content = kept(saved(ring("red"), pnginfo=texts) + b"<script>alert(2)</script>")
    assert b"script" not in content
    assert content == kept(saved(ring("red")))


@pytest.mark.parametrize(
    "content",
    [saved(ring("red")), saved(ring("red").quantize()), saved(ring("red"), "WEBP", lossless=True)],
    ids=["png", "palette", "webp"],
)
def test_transparency_stays_and_a_clear_margin_goes(content):
    image = opened(kept(content))
    assert (image.size, image.getpixel((0, 0)), image.getpixel((30, 30))[3]) == ((60, 60), (255, 0, 0, 255), 0)


@pytest.mark.parametrize(("kind", "mode"), [("JPEG", "CMYK"), ("JPEG", "L"), ("PNG", "1"), ("PNG", "LA"), ("PNG", "P")])
def test_every_way_of_storing_colours_gives_the_same_picture(kind, mode):
    grey = opened(kept(picture((64, 48), kind, mode))).convert("L").resize((2, 2), Image.Resampling.BOX)
    assert [value < 128 for value in grey.tobytes()] == [True, False, False, False]


def test_white_ink_gets_a_dark_ground():
    image = opened(kept(saved(ring("white")))).convert("L")
    assert (image.getpixel((0, 0)) < 60, image.getpixel((10, 10))) == (True, 255)


def lettering(ink, fringe=0):
    """A red disc, with letters beside it."""
    image = Image.new("RGBA", (700, 200))
    pen = ImageDraw.Draw(image)
    pen.circle((100, 100), 99, "red")
    pen.text((220, 50), "Bakker Bos", ink, font_size=80, stroke_width=fringe, stroke_fill="white")
    return image


def badge():
    image = Image.new("RGBA", (400, 400))
    ImageDraw.Draw(image).circle((200, 200), 199, "white", "black", 4)
    return image


@pytest.mark.parametrize(
    ("image", "vanishes"),
    [(lettering("white"), True), (lettering("black"), False), (lettering("black", 1), False), (badge(), False)],
    ids=["white letters", "black letters", "white fringe", "white inside a border"],
)
def test_only_what_would_vanish_on_white_gets_a_dark_ground(image, vanishes):
    assert opened(kept(saved(image))).convert("RGBA").getpixel((0, 0))[3] == 255 * vanishes


@pytest.mark.parametrize(("mode", "ground", "kind"), [("RGBA", 0, "PNG"), ("RGB", "white", "JPEG")])
def test_a_small_logo_on_a_whole_sheet_is_cut_out_and_stays_sharp(mode, ground, kind):
    sheet = Image.new(mode, (1200, 1600), ground)
    sheet.paste("navy", (400, 160, 800, 320))
    assert opened(kept(saved(sheet, kind))).size == (400, 160)


@pytest.mark.parametrize(("kind", "mode"), [("JPEG", "RGB"), ("PNG", "RGBA"), ("PNG", "P")])
def test_colours_are_read_by_the_images_profile(kind, mode):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    red_for_blue = srgb.replace(b"rXYZ", b"tXYZ").replace(b"bXYZ", b"rXYZ").replace(b"tXYZ", b"bXYZ")
    image = opened(kept(picture(kind=kind, mode=mode, icc_profile=red_for_blue)))
    assert ([value > 128 for value in image.getpixel((5, 5))], image.info.get("icc_profile")) == ([0, 0, 1], None)


@pytest.mark.parametrize("image", [ring("white"), lettering("white"), badge(), Image.new("RGB", (9, 9), "white")])
def test_a_kept_image_stays_the_same_when_it_comes_back_in_an_event_file(image):
    assert kept(kept(saved(image))) == kept(saved(image))


@pytest.mark.parametrize("kind", ["PNG", "WEBP"])
def test_an_animation_gives_its_first_frame(kind):
    image = opened(kept(saved(ring("red"), kind, save_all=True, append_images=[ring("blue")], lossless=True)))
    assert (image.getpixel((0, 0)), image.n_frames) == ((255, 0, 0, 255), 1)


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
def test_noise_is_kept_within_the_limit(mode):
    noise = Image.frombytes(mode, (700, 700), random.Random(1).randbytes(700 * 700 * len(mode)))
    assert len(kept(saved(noise, compress_level=0))) <= limits.KEPT_LOGO_BYTES


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: b'<?xml version="1.0"?><svg onload="alert(1)"/>', "does not take SVG"),
        (lambda: b"%PDF-1.7", "does not take PDF"),
        (lambda: picture(kind="GIF"), "does not take GIF"),
        (lambda: b"\0\0\0\x18ftypheic", "does not take HEIC"),
        (lambda: b"<html><script>alert(1)</script>", "not an image"),
        (lambda: b"", "not an image"),
        (lambda: picture(kind="PNG")[:80], "cannot be read"),
        (lambda: picture(kind="WEBP")[:40], "cannot be read"),
        (lambda: saved(Image.new("RGBA", (9, 9))), "transparent"),
        (lambda: saved(Image.new("1", (4000, 4000))), "13 megapixels"),
        (lambda: picture() + bytes(limits.LOGO_BYTES), "10 MB"),
    ],
)
def test_a_refusal_names_its_cause(make, reason):
    with pytest.raises(BadInput, match=reason):
        kept(make())


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_damaged_file_is_read_or_refused(kind):
    chance, refused = random.Random(kind), 0
    for _ in range(150):
        content = bytearray(picture(kind=kind))
        content[chance.randrange(len(content))] = chance.randrange(256)
        try:
            assert max(opened(kept(bytes(content))).size) <= 800
        except BadInput:
            refused += 1
    assert refused > 0
