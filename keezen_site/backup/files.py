"""Writing a file whole or not at all, and opening an SQLite file wherever it lies."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from typing import IO
from urllib.parse import quote


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Gives a private file to write in. It gets this name only once it is whole and on the disk."""
    partial = path.with_name(f"{path.name}.partial")
    try:
        partial.touch(mode=0o600)
        with partial.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def open_sqlite(path: PurePath, mode: str = "ro") -> closing[sqlite3.Connection]:
    """Opens a file that exists. Not by `as_uri`: for a network share that names a host, which SQLite refuses."""
    return closing(sqlite3.connect(f"file:{quote(os.fsencode(path), safe='')}?mode={mode}", uri=True))
