"""The folder in which an installation keeps its database and secrets."""

import os
import secrets
import sys
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path

from keezen_site.environment import BadSetting

DATABASE_FILE = "keezen.sqlite3"


def data_folder() -> Path:
    named = os.environ.get("KEEZEN_DATA")
    folder = Path(named).expanduser().resolve() if named else usual_folder()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise unusable(folder, error) from error
    return folder


def usual_folder() -> Path:
    in_app_data = user_data_path("Keezen", appauthor=False)
    return windows_folder(Path.home(), in_app_data) if sys.platform == "win32" else in_app_data


def windows_folder(home: Path, in_app_data: Path) -> Path:
    """The folder that has the data already, or else one outside AppData.

    A Python from the Microsoft Store keeps its files for AppData inside its own package, which goes when that Python is
    uninstalled. Data that is found there is moved out.
    """
    safe = home / "Keezen-data"
    if (safe / DATABASE_FILE).exists():
        return safe
    in_store = list(in_app_data.parent.glob("Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local/Keezen"))
    # Of equals the first wins. Such a Python sees its package's files in AppData as well.
    found = max([safe, *in_store, in_app_data], key=last_used)
    if found not in in_store:
        return found
    try:
        return found.rename(safe)
    except OSError:
        # Windows refuses while an earlier release runs on it. The next start tries again.
        # If it is gone, a second double-click has just moved it.
        return found if found.exists() else safe


def last_used(folder: Path) -> list[float]:
    """When the database was last written, and when the key was, which is all that a server on PostgreSQL has."""
    return [file.stat().st_mtime if file.exists() else 0 for file in (folder / DATABASE_FILE, folder / "secret-key")]


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    try:
        with FileLock(folder / "secret-key.lock"):
            if not path.exists() or not path.stat().st_size:
                path.touch(mode=0o600)
                path.write_text(secrets.token_urlsafe(50), encoding="ascii")
            return path.read_text(encoding="ascii").strip()
    except OSError as error:
        raise unusable(folder, error) from error


def unusable(folder: Path, error: OSError) -> BadSetting:
    return BadSetting(f"Keezen cannot keep its data in {folder}: {error.strerror}. KEEZEN_DATA names another folder.")
