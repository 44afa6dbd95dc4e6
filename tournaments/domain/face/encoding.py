"""Makes a small image with nothing but pixels of a logo that somebody sent."""

import hashlib
from collections.abc import Callable
from io import SEEK_END, BytesIO
from typing import IO, TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.domain.errors import BadInput
from tournaments.domain.images import in_8_bits, reading, start_of

if TYPE_CHECKING:
    from PIL.Image import Image

LONGEST_SIDE = 800
JPEG_QUALITY = 88
# A logo with this share of nearly white ink was made for a dark ground, and would vanish on a page or on paper.
WHITE_SHARE = 0.9
NEARLY_WHITE = 225
DARK_GROUND = "#26323a"


class Encoded(NamedTuple):
    """An image as it is kept. Its name changes with its content."""

    name: str
    content: bytes


def encode(file: IO[bytes]) -> Encoded:
    """Gives the image upright, without clear margins, and at most `LONGEST_SIDE` pixels long. Raises BadInput."""
    # Imported here, so that a server that never gets an image does not carry it.
    from PIL import Image, ImageOps

    if file.seek(0, SEEK_END) > limits.LOGO_BYTES:
        raise BadInput(_("An image may take at most %(most)s MB.") % {"most": limits.LOGO_BYTES // 1_000_000})
    unreadable = _("This file cannot be read as an image. Send a whole PNG, JPEG or WebP.")
    with reading(file, _reader_for(start_of(file, 1024)), LONGEST_SIDE, unreadable) as image:
        is_jpeg = image.format == "JPEG"
        # Pillow cannot smooth a palette or 16 bits.
        smooth = image if image.mode in ("RGB", "RGBA") else in_8_bits(image)
        if "transparency" in smooth.info:
            smooth = in_8_bits(smooth)
        smooth.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS)
        upright = in_8_bits(ImageOps.exif_transpose(smooth))
    if (ink := upright.getbbox()) is None:
        raise BadInput(_("This image is empty: all of it is transparent."))
    # A new image, so that nothing of the old one's metadata can come along.
    plain = Image.new("RGBA", upright.size)
    plain.paste(upright)
    plain = plain.crop(ink)
    return _packed(_on_dark_ground(plain) if _is_white_ink(plain) else plain, is_jpeg)


def _reader_for(start: bytes) -> "Callable[[IO[bytes]], Image]":
    from PIL import JpegImagePlugin, PngImagePlugin, WebPImagePlugin

    if start.startswith(b"\x89PNG"):
        return PngImagePlugin.PngImageFile
    if start.startswith(b"\xff\xd8"):
        return JpegImagePlugin.JpegImageFile
    if start[8:12] == b"WEBP":
        return WebPImagePlugin.WebPImageFile
    others = {
        "SVG": b"<svg" in start,
        "PDF": start.startswith(b"%PDF"),
        "GIF": start.startswith(b"GIF8"),
        "HEIC/AVIF": start[4:8] == b"ftyp",
    }
    if kind := next((kind for kind, fits in others.items() if fits), None):
        message = _("Keezen does not take %(kind)s files. Save the image as PNG or JPEG, or take a screenshot of it.")
        raise BadInput(message % {"kind": kind})
    raise BadInput(_("This file is not an image that Keezen can read. Send a PNG, JPEG or WebP."))


def _is_opaque(image: "Image") -> bool:
    return image.getchannel("A").getextrema() == (255, 255)


def _is_white_ink(image: "Image") -> bool:
    if _is_opaque(image):
        return False
    greys = image.convert("L").histogram(image.getchannel("A").point(lambda alpha: 255 * (alpha > 127)))
    return sum(greys[NEARLY_WHITE:]) > WHITE_SHARE * sum(greys)


def _on_dark_ground(image: "Image") -> "Image":
    from PIL import Image

    margin = max(image.size) // 16
    ground = Image.new("RGBA", (image.width + 2 * margin, image.height + 2 * margin), DARK_GROUND)
    ground.alpha_composite(image, (margin, margin))
    ground.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    return ground


def _packed(image: "Image", is_jpeg: bool) -> Encoded:
    """In the first form that fits, of which a PNG with all colours is the best. If none does, at half the size."""
    if _is_opaque(image):
        forms = [(image.convert("RGB"), kind) for kind in (("jpg",) if is_jpeg else ("png", "jpg"))]
    else:
        forms = [(image, "png"), (image.quantize(), "png")]
    for form, kind in forms:
        form.save(file := BytesIO(), "PNG" if kind == "png" else "JPEG", quality=JPEG_QUALITY, subsampling=0)
        if file.tell() <= limits.KEPT_LOGO_BYTES:
            return Encoded(f"{hashlib.blake2s(file.getvalue(), digest_size=12).hexdigest()}.{kind}", file.getvalue())
    return _packed(image.reduce(2), is_jpeg)
