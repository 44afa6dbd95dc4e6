"""Made-up pictures."""

from io import BytesIO

from PIL import Image

from tests.helpers import BY
from tournaments.domain.photos.photos import add_photo

ORIENTATION, MAKE, GPS = 0x0112, 0x010F, 0x8825


def picture(size=(64, 48), kind="JPEG", mode="RGB", **options):
    """White, with a red quarter at the top left."""
    image = Image.new("RGB", size, "white")
    image.paste("red", (0, 0, size[0] // 2, size[1] // 2))
    image.convert(mode).save(file := BytesIO(), kind, **options)
    return file.getvalue()


def from_a_phone(size=(2000, 1500), orientation=6):
    """Lying on its side, and with the maker and the place in its metadata."""
    exif = Image.Exif()
    exif.update({ORIENTATION: orientation, MAKE: "Secretphone"})
    exif.get_ifd(GPS).update({1: "N", 2: (52.0, 22.0, 0.0)})
    return picture(size, exif=exif, comment="Secretphone", xmp=b"<x>Secretphone</x>", icc_profile=b"Secretphone")


def photograph(table, width=64, entry=None):
    """Pictures of different widths are different photos."""
    return add_photo(table, BY, BytesIO(picture((width, 48))), "board", entry)


def opened(jpeg):
    return Image.open(BytesIO(jpeg))


def red_corners(jpeg):
    image = opened(jpeg)
    right, bottom = image.width - 1, image.height - 1
    corners = {"top left": (0, 0), "top right": (right, 0), "bottom left": (0, bottom), "bottom right": (right, bottom)}
    return [name for name, place in corners.items() if image.getpixel(place)[1] < 128]
