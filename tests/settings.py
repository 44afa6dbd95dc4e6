"""The real settings, with a scratch data folder and tasks that run at once."""

import atexit
import os
import shutil
import tempfile

os.environ["KEEZEN_DATA"] = tempfile.mkdtemp(prefix="keezen-test-")
atexit.register(shutil.rmtree, os.environ["KEEZEN_DATA"], ignore_errors=True)

from keezen_site.settings import *  # noqa: F403
from keezen_site.settings import DATA_FOLDER, DATABASES

TASK_RUNNER = "inline"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that threads and the live server lock as they do on a laptop.
    DATABASES["default"]["TEST"] = {"NAME": DATA_FOLDER / "test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF"
DATABASES["default"]["CONN_MAX_AGE"] = 0
