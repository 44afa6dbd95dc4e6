"""Says how to decode a file that somebody brings, a log or a list."""

import math

from charset_normalizer import from_bytes

# Left to choose from all that it knows, the library guesses badly at short files.
ENCODINGS = ["utf_8", "cp1252", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]


def encoding_of(data: bytes) -> str | None:
    """The codec that reads these bytes and drops their byte-order mark, or None if they fit no encoding."""
    # No threshold, because a list full of separators and signs does not look like prose.
    match = from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf, preemptive_behaviour=False).best()
    if match is None:
        return None
    return "utf_8_sig" if match.encoding == "utf_8" else match.encoding
