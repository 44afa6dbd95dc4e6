"""Makes a small image with nothing but pixels of a logo that somebody sent."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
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
# Margins are cut at a larger size, so that a small logo on a whole sheet stays sharp.
SIDE_BEFORE_CUTTING = 2 * LONGEST_SIDE
NEARLY_WHITE = 225
PAPER_WHITE = 245
# A logo that loses this share of its outline on a white page was made for a dark ground.
LOST_SHARE = 1 / 3
DARK_GROUND = "#26323a"


class Encoded(NamedTuple):
    """An image as it is kept. Its name changes with its content."""

    name: str
    content: bytes


def encode(file: IO[bytes]) -> Encoded:
    """Gives the image upright, in sRGB, without its margin, and at most `LONGEST_SIDE` pixels long. Raises BadInput."""
    # Imported here, so that a server that never gets an image does not carry it.
    from PIL import Image, ImageOps

    if file.seek(0, SEEK_END) > limits.LOGO_BYTES:
        raise BadInput(_("An image may take at most %(most)s MB.") % {"most": limits.LOGO_BYTES // 1_000_000})
    unreadable = _("This file cannot be read as an image. Send a whole PNG, JPEG or WebP.")
    with reading(file, _reader_for(start_of(file, 1024)), SIDE_BEFORE_CUTTING, unreadable) as image:
        is_jpeg = image.format == "JPEG"
        # Pillow cannot smooth a palette or 16 bits.
        is_smooth = image.mode in ("RGB", "RGBA", "CMYK") and "transparency" not in image.info
        smooth = image if is_smooth else in_8_bits(image)
        smooth.thumbnail((SIDE_BEFORE_CUTTING, SIDE_BEFORE_CUTTING), Image.Resampling.LANCZOS)
        upright = _in_srgb(ImageOps.exif_transpose(smooth))
    # A new image, so that nothing of the old one's metadata can come along.
    plain = Image.new("RGBA", upright.size)
    plain.paste(upright)
    plain = _without_margin(plain)
    plain.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS)
    return _packed(_on_dark_ground(plain) if _vanishes_on_white(plain) else plain, is_jpeg)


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


def _in_srgb(image: "Image") -> "Image":
    """As RGBA. Without its colour profile, a printer's CMYK would come out in glaring colours."""
    from PIL import ImageCms

    if profile := image.info.get("icc_profile"):
        mode = "RGBA" if image.mode == "RGBA" else "RGB"
        # A browser too ignores a profile that is damaged, or is for another kind of image.
        with suppress(ImageCms.PyCMSError):
            transform = ImageCms.buildTransform(BytesIO(profile), ImageCms.createProfile("sRGB"), image.mode, mode)
            image = transform.apply(image)
    return image.convert("RGBA")


def _darker_than(image: "Image", grey: int) -> "Image":
    """A mask of what is that dark on a white page."""
    from PIL import Image

    page = Image.new("L", image.size, "white")
    page.paste(image.convert("L"), mask=image.getchannel("A"))
    return page.point(lambda value: 255 * (value < grey))


def _without_margin(image: "Image") -> "Image":
    """Cuts off a transparent margin, and a white one that goes all round."""
    if not _is_opaque(image):
        if (ink := image.getbbox()) is None:
            raise BadInput(_("This image is empty: all of it is transparent."))
        return image.crop(ink)
    left, top, right, bottom = ink = _darker_than(image, PAPER_WHITE).getbbox() or (0, 0, 0, 0)
    return image.crop(ink) if min(left, top, image.width - right, image.height - bottom) > 0 else image


def _vanishes_on_white(image: "Image") -> bool:
    """Goes by the outline, so that white letters beside a coloured emblem count, and white inside a border does not."""
    from PIL import ImageChops, ImageFilter

    shape = image.getchannel("A").point(lambda alpha: 255 * (alpha > 63))
    outline = ImageChops.subtract(shape, shape.filter(ImageFilter.MinFilter(3)))
    # A white fringe, as a removed background leaves, has ink close by.
    near_ink = _darker_than(image, NEARLY_WHITE).filter(ImageFilter.MaxFilter(7))
    counts = near_ink.histogram(outline)
    return counts[0] > LOST_SHARE * sum(counts)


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
