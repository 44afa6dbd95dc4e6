"""Which servers are running on this data folder. Each holds a file lock, which ends with its process."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from filelock import FileLock, Timeout

# Somebody who only looks holds a lock for a moment.
CLAIM_SECONDS = 1


def _folder() -> Path:
    folder = settings.DATA_FOLDER / "running"
    folder.mkdir(exist_ok=True)
    return folder


def running_ports() -> list[int]:
    return sorted(int(path.stem) for path in _folder().glob("*.lock") if path.stem.isdecimal() and _is_held(path))


def serves_lan(port: int) -> bool:
    return _is_held(_folder() / f"{port}.lan")


def _is_held(path: Path) -> bool:
    try:
        with FileLock(path, blocking=False):
            return False
    except Timeout:
        return True


@contextmanager
def running_on(port: int, *, lan: bool) -> Iterator[None]:
    """Raises filelock's Timeout if another server has claimed this port."""
    with FileLock(_folder() / f"{port}.lock", timeout=CLAIM_SECONDS):
        if lan:
            with FileLock(_folder() / f"{port}.lan"):
                yield
        else:
            yield


def local_origin(port: int) -> str:
    return settings.KEEZEN_URL or f"http://127.0.0.1:{port}"


def link_to(path: str) -> str:
    """For a command to print: on the running server, or on the one that `keezen serve` would start."""
    ports = running_ports()
    return local_origin(ports[0] if ports else settings.DEFAULT_PORT) + path
