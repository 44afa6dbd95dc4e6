"""The settings of `keezen dev`: tracebacks in the browser, no kept pages, and a data folder of its own."""

import os

from platformdirs import user_data_path

# Half-written code and migrations must not touch the events that this computer really runs.
os.environ.setdefault("KEEZEN_DATA", str(user_data_path("Keezen-development", appauthor=False)))

from keezen_site.settings import *  # noqa: F403
from keezen_site.settings import LOGGING

DEBUG = True
# With DEBUG, Django's own handler would print each line a second time.
LOGGING["loggers"]["django"] = {"handlers": [], "level": "INFO"}
