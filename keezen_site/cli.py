"""The `keezen` command."""

import os
import sys

from keezen_site import __version__

# These need no database, so they start without loading Django.
ENGINE_COMMANDS = ("verify", "expand", "review", "simulate")

HELP = """\
usage: keezen COMMAND [ARGS]

Tournaments and championships for Keezen, DOG and Tock.

  serve [--port N] [--lan]   serve the pages and the API; with --lan, to phones as well
  demo                       load example events
  backup FILE                write the whole installation to one file
  restore FILE               replace the installation with a backup
  token NAME                 print an organiser's API token, making the account if need be
  reset-password NAME        print a one-time link at which to choose a new password
  invite                     print a one-time link for a new organisation on this server
  operator [NAME]            let an organiser manage backups and mail in the pages, or list who may
  worker                     run the tasks of a server that has a broker
  dev [--port N]             serve for development, with reload, tracebacks and data of its own
  verify FILE... [--json]    check move logs against the rules
  expand FILE                print a log with its short lines in full
  review FILE... [--json]    estimate winning chances, and luck against skill
  simulate                   play seeded games and print their logs

`keezen COMMAND --help` says more; `keezen help` lists Django's commands too.
KEEZEN_DATA names the data folder; DATABASE_URL and CELERY_BROKER_URL select PostgreSQL and a broker."""


def main() -> int:
    command, *arguments = sys.argv[1:] or ["--help"]
    if command in ("-h", "--help", "--version"):
        print(f"keezen {__version__}" if command == "--version" else HELP)
        return 0
    if command in ENGINE_COMMANDS:
        from games.cli import main as engine_main

        return engine_main([command, *arguments])

    if command == "dev":
        # Only under its own name does Django's server outlive a syntax error.
        command, os.environ["DJANGO_SETTINGS_MODULE"] = "runserver", "keezen_site.development"
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "keezen_site.settings")
    from django.core.management import execute_from_command_line

    from keezen_site.environment import BadSetting
    from tournaments.disk import disk_full_message, is_disk_full

    try:
        execute_from_command_line(["keezen", command.replace("-", "_"), *arguments])
    except BadSetting as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if not is_disk_full(error):
            raise
        print(f"{disk_full_message()} ({error})", file=sys.stderr)
        return 1
    return 0
