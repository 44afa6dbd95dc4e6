"""From the bytes of a file to its lines, a piece at a time."""

import codecs
import io
from collections.abc import Iterator
from typing import BinaryIO

from games.encodings import encoding_of

from .messages import Message, NotationError

MAX_MEGABYTES = 50
MAX_BYTES = MAX_MEGABYTES * 1_000_000
_CHUNK = 1 << 16
_SAMPLE = 1 << 16
_OTHER_LINE_ENDS = ("\x85", "\u2028", "\u2029")


def decode(data: bytes) -> str:
    """The text of a log in UTF-8, UTF-16 or Windows-1252, with `\\n` for each line end. Raises `NotationError`."""
    text = "".join(_chunks(data))
    if "\0" in text:
        raise NotationError(Message("not-text"))
    return text


def text_lines(source: bytes | str | BinaryIO, longest: int) -> Iterator[list[str]]:
    """The lines, in batches. One that is far over `longest` is cut short, but stays longer than that."""
    unfinished = ""
    for chunk in _chunks(source):
        lines = (unfinished + chunk).split("\n")
        unfinished = lines.pop()[: longest + 1]
        yield lines
    yield [unfinished]


def _chunks(source: bytes | str | BinaryIO) -> Iterator[str]:
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    for text in _sliced(source) if isinstance(source, str) else _decoded(source):
        text = newlines.decode(text)
        for line_end in _OTHER_LINE_ENDS:
            text = text.replace(line_end, "\n")
        yield text
    yield newlines.decode("", final=True)


def _sliced(text: str) -> Iterator[str]:
    _check_size(len(text))
    # Text that came through JSON can hold half a character, which could never be saved.
    return (text[at : at + _CHUNK].encode(errors="replace").decode() for at in range(0, len(text), _CHUNK))


def _decoded(source: bytes | BinaryIO) -> Iterator[str]:
    stream = io.BytesIO(source) if isinstance(source, bytes | bytearray | memoryview) else source
    if not stream.seekable():
        stream = io.BytesIO(stream.read(MAX_BYTES + 1))
    begin = stream.tell()
    _check_size(stream.seek(0, io.SEEK_END) - begin)
    stream.seek(begin)
    encoding = encoding_of(_sample(stream))
    if encoding is None:
        raise NotationError(Message("not-text"))
    stream.seek(begin)
    return codecs.iterdecode(_pieces(stream, _CHUNK), encoding, errors="replace")


def _pieces(stream: BinaryIO, length: int) -> Iterator[bytes]:
    size = 0
    while piece := stream.read(length):
        size += len(piece)
        _check_size(size)  # a device, or a file that is still growing, has more than it said
        yield piece


def _sample(stream: BinaryIO) -> bytes:
    """The first piece that is not plain ASCII, up to a whole character. All of the file may be too much to hold."""
    piece = next((piece for piece in _pieces(stream, _SAMPLE) if not piece.isascii() or 0 in piece), b"")
    while not piece[-4:].isascii() and len(piece) < 2 * _SAMPLE and (more := stream.read(4)):
        piece += more
    return piece


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise NotationError(Message("too-large", limit=MAX_MEGABYTES))
