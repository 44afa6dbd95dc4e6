"""The event files that Keezen keeps in its data folder."""

from django.conf import settings

SUFFIX = ".keezen"
# Erasing reaches the copies in these folders, and adds `DAMAGED` to the name of one that it cannot read.
FOLDERS = ("snapshots", "replaced", "uploads")
DAMAGED = ".damaged"


def damaged_copies() -> list[str]:
    return [f"{name}/{path.name}" for name in FOLDERS for path in (settings.DATA_FOLDER / name).glob(f"*{DAMAGED}")]
