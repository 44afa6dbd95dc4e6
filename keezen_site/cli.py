"""The `keezen` command."""

import os
import sys

# These need no database, so they start without loading Django.
ENGINE_COMMANDS = ("verify", "simulate")


def main() -> int:
    if sys.argv[1:2] and sys.argv[1] in ENGINE_COMMANDS:
        from games.cli import main as engine_main

        return engine_main(sys.argv[1:])

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "keezen_site.settings")
    from django.core.management import execute_from_command_line

    execute_from_command_line()
    return 0
