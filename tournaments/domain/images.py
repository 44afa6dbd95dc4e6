"""Reads an image that somebody sent, in little memory. Photos and logos both come in through here."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO, TYPE_CHECKING

from django.utils.translation import gettext as _

from tournaments.domain.errors import BadInput

if TYPE_CHECKING:
    from PIL.Image import Image

# An ordinary JPEG is scaled down while it is read. Any other image is held whole.
MOST_PIXELS = 70_000_000
MOST_PIXELS_HELD_WHOLE = 13_000_000
# The most that libjpeg may take, for any other kind of JPEG that it has to hold whole.
DECODER_MEMORY = "85M"

_one_at_a_time = threading.Lock()


def start_of(file: IO[bytes], length: int = 8) -> bytes:
    file.seek(0)
    start = file.read(length)
    file.seek(0)
    return start


@contextmanager
def reading(
    file: IO[bytes], reader: "Callable[[IO[bytes]], Image]", longest_side: int, unreadable: str
) -> "Iterator[Image]":
    """Opens the file with one of Pillow's readers, for use at about `longest_side`. One block runs at a time.

    Raises BadInput if the image has too many pixels, and with `unreadable` if it cannot be decoded inside the block.
    """
    with _one_at_a_time:
        os.environ.setdefault("JPEGMEM", DECODER_MEMORY)
        try:
            with reader(file) as image:
                _refuse_if_too_large(image)
                image.draft("RGB", _fitted(image, longest_side))
                yield image
        except (OSError, EOFError, SyntaxError, ValueError, TypeError):
            raise BadInput(unreadable) from None


def _refuse_if_too_large(image: "Image") -> None:
    is_held_whole = image.format != "JPEG" or image.info.get("progressive")
    most = MOST_PIXELS_HELD_WHOLE if is_held_whole else MOST_PIXELS
    # Each row takes memory of its own, however short it is.
    if max(image.width, 100) * image.height > most:
        message = _("A picture of this kind may have at most %(most)s megapixels. Send a smaller one.")
        raise BadInput(message % {"most": most // 1_000_000})


def _fitted(image: "Image", longest_side: int) -> tuple[int, int]:
    scale = longest_side / max(image.size)
    return max(int(image.width * scale), 1), max(int(image.height * scale), 1)


def in_8_bits(image: "Image") -> "Image":
    """Gives it as RGBA. Converting alone would make nearly every grey of 16 bits white."""
    return (image.point(lambda grey: grey / 256) if image.mode == "I;16" else image).convert("RGBA")
