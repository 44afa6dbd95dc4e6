"""Makes a small JPEG without metadata of a phone's photo, in little memory."""

import os
import threading
from io import BytesIO
from typing import IO, TYPE_CHECKING

from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.domain.errors import BadInput

if TYPE_CHECKING:
    from PIL.Image import Image, Resampling

LONGEST_SIDE = 1280
QUALITIES = (70, 50, 30, 10)
# An ordinary JPEG is scaled down while it is read. A progressive one and a PNG are held whole.
MOST_PIXELS = 70_000_000
MOST_PIXELS_HELD_WHOLE = 13_000_000
# The most that libjpeg may take, for any other kind of JPEG that it has to hold whole.
DECODER_MEMORY = "85M"

_one_at_a_time = threading.Lock()


def shrink(file: IO[bytes]) -> bytes:
    """Gives the picture upright, at most `LONGEST_SIDE` pixels long, and with nothing but pixels. Raises BadInput."""
    # Imported here, so that a server that never gets a photo does not carry it.
    from PIL import Image, ImageOps, JpegImagePlugin, PngImagePlugin

    start = _start_of(file)
    if start[4:8] == b"ftyp":
        raise BadInput(_("This is a video, or a picture in HEIC or AVIF. Send a JPEG or a PNG, such as a screenshot."))
    reader = PngImagePlugin.PngImageFile if start.startswith(b"\x89PNG") else JpegImagePlugin.JpegImageFile
    with _one_at_a_time:
        os.environ.setdefault("JPEGMEM", DECODER_MEMORY)
        try:
            with reader(file) as image:
                _refuse_if_too_large(image)
                image.draft("RGB", _fitted(image))
                image.thumbnail((LONGEST_SIDE, LONGEST_SIDE), _filter_for(image), reducing_gap=1)
                upright = _in_8_bits(ImageOps.exif_transpose(image))
        except BadInput:
            raise
        except (OSError, SyntaxError, ValueError, TypeError):
            raise BadInput(_("This file cannot be read as a photo. Send a whole JPEG or PNG.")) from None
        # A new image, so that nothing of the old one's metadata can come along.
        plain = Image.new("RGB", upright.size, "white")
        plain.paste(upright, mask=upright)
        return _as_jpeg(plain)


def _start_of(file: IO[bytes]) -> bytes:
    file.seek(0)
    start = file.read(8)
    file.seek(0)
    return start


def _refuse_if_too_large(image: "Image") -> None:
    is_held_whole = image.format != "JPEG" or image.info.get("progressive")
    most = MOST_PIXELS_HELD_WHOLE if is_held_whole else MOST_PIXELS
    # Each row takes memory of its own, however short it is.
    if max(image.width, 100) * image.height > most:
        message = _("A picture of this kind may have at most %(most)s megapixels. Send a smaller one.")
        raise BadInput(message % {"most": most // 1_000_000})


def _fitted(image: "Image") -> tuple[int, int]:
    scale = LONGEST_SIDE / max(image.size)
    return max(int(image.width * scale), 1), max(int(image.height * scale), 1)


def _filter_for(image: "Image") -> "Resampling":
    from PIL.Image import Resampling

    # Smoothing a picture with transparency would take a second copy of it, and Pillow cannot smooth 16 bits.
    return Resampling.NEAREST if image.has_transparency_data or image.mode == "I;16" else Resampling.BICUBIC


def _in_8_bits(image: "Image") -> "Image":
    """Gives it as RGBA. Converting alone would make nearly every grey of 16 bits white."""
    return (image.point(lambda grey: grey / 256) if image.mode == "I;16" else image).convert("RGBA")


def _as_jpeg(image: "Image") -> bytes:
    """At the best of the `QUALITIES` that fits. If none does, at half the size."""
    for quality in QUALITIES:
        image.save(jpeg := BytesIO(), "JPEG", quality=quality, optimize=True)
        if jpeg.tell() <= limits.SHRUNK_PHOTO_BYTES:
            return jpeg.getvalue()
    return _as_jpeg(image.reduce(2))
