"""Makes a small JPEG without metadata of a phone's photo, in little memory."""

from io import BytesIO
from typing import IO, TYPE_CHECKING

from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.domain.errors import BadInput
from tournaments.domain.images import in_8_bits, reading, start_of

if TYPE_CHECKING:
    from PIL.Image import Image, Resampling

LONGEST_SIDE = 1280
QUALITIES = (70, 50, 30, 10)


def shrink(file: IO[bytes]) -> bytes:
    """Gives the picture upright, at most `LONGEST_SIDE` pixels long, and with nothing but pixels. Raises BadInput."""
    # Imported here, so that a server that never gets a photo does not carry it.
    from PIL import Image, ImageOps, JpegImagePlugin, PngImagePlugin

    start = start_of(file)
    if start[4:8] == b"ftyp":
        raise BadInput(_("This is a video, or a picture in HEIC or AVIF. Send a JPEG or a PNG, such as a screenshot."))
    reader = PngImagePlugin.PngImageFile if start.startswith(b"\x89PNG") else JpegImagePlugin.JpegImageFile
    unreadable = _("This file cannot be read as a photo. Send a whole JPEG or PNG.")
    with reading(file, reader, LONGEST_SIDE, unreadable) as image:
        image.thumbnail((LONGEST_SIDE, LONGEST_SIDE), _filter_for(image), reducing_gap=1)
        upright = in_8_bits(ImageOps.exif_transpose(image))
    # A new image, so that nothing of the old one's metadata can come along.
    plain = Image.new("RGB", upright.size, "white")
    plain.paste(upright, mask=upright)
    return _as_jpeg(plain)


def _filter_for(image: "Image") -> "Resampling":
    from PIL.Image import Resampling

    # Smoothing a picture with transparency would take a second copy of it, and Pillow cannot smooth 16 bits.
    return Resampling.NEAREST if image.has_transparency_data or image.mode == "I;16" else Resampling.BICUBIC


def _as_jpeg(image: "Image") -> bytes:
    """At the best of the `QUALITIES` that fits. If none does, at half the size."""
    for quality in QUALITIES:
        image.save(jpeg := BytesIO(), "JPEG", quality=quality, optimize=True)
        if jpeg.tell() <= limits.SHRUNK_PHOTO_BYTES:
            return jpeg.getvalue()
    return _as_jpeg(image.reduce(2))
