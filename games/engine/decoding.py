"""From the bytes of a file to its lines, a piece at a time."""

import codecs
import io
from collections.abc import Iterator
from typing import BinaryIO

from .messages import Message, NotationError

MAX_MEGABYTES = 50
MAX_BYTES = MAX_MEGABYTES * 1_000_000
_CHUNK = 1 << 16
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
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
    encoding = _encoding(stream)
    stream.seek(begin)
    return codecs.iterdecode(_pieces(stream), encoding, errors="replace")


def _pieces(stream: BinaryIO) -> Iterator[bytes]:
    size = 0
    while piece := stream.read(_CHUNK):
        size += len(piece)
        _check_size(size)  # a device, or a file that is still growing, has more than it said
        yield piece


def _encoding(stream: BinaryIO) -> str:
    begin = stream.tell()
    head = stream.read(256)
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    if head.count(0) > len(head) // 4:
        return "utf-16-be" if head[0::2].count(0) > head[1::2].count(0) else "utf-16-le"
    stream.seek(begin)
    try:
        for _ in codecs.iterdecode(_pieces(stream), "utf-8"):
            pass
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise NotationError(Message("too-large", limit=MAX_MEGABYTES))
