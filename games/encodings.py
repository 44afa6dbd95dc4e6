"""Says how to decode a file that somebody brings, a log or a list."""

import math

from charset_normalizer import from_bytes

# Left to choose from all that it knows, the library guesses badly at short files.
NARROW = ["utf_8", "cp1252"]
WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]


def encoding_of(data: bytes) -> str | None:
    """The codec that reads these bytes and drops their byte-order mark, or None if they fit no encoding."""
    is_wide = 0 in data
    # No threshold, because a list full of separators and signs does not look like prose.
    matches = from_bytes(data, cp_isolation=NARROW + WIDE if is_wide else NARROW, threshold=math.inf)
    # Nor does “€10”, which the library would rank below its garbled form.
    match = min(matches, key=lambda match: is_wide or match.encoding != "utf_8", default=None)
    if match is None:
        return None
    return "utf_8_sig" if match.encoding == "utf_8" else match.encoding
