"""The folder in which an installation keeps its database and secrets."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path

from keezen_site.environment import BadSetting


def data_folder() -> Path:
    named = os.environ.get("KEEZEN_DATA")
    folder = Path(named).expanduser().resolve() if named else user_data_path("Keezen", appauthor=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise unusable(folder, error) from error
    return folder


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
