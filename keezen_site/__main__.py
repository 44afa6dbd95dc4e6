"""`python -m keezen_site` is the `keezen` command."""

import sys

from keezen_site.cli import main

sys.exit(main())
