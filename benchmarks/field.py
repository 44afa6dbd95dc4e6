"""A scratch installation with a large simulated event, for the benchmarks that need a database."""

import os
import random
import tempfile
from contextlib import contextmanager

import django


@contextmanager
def scratch_site():
    """The real settings on an empty data folder, or on the database that DATABASE_URL names."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ |= {"KEEZEN_DATA": os.path.join(folder, "data"), "DJANGO_SETTINGS_MODULE": "keezen_site.settings"}  # noqa: PTH118
        django.setup()
        from keezen_site.server.migrate import prepare_database

        prepare_database()
        yield folder


def entry_list(teams):
    rows = (f"De Pionnen {number};Anna van Dijk {number};Bram de Boer {number}" for number in range(1, teams + 1))
    return "\n".join(["Team;Speler 1;Speler 2", *rows]).encode()


def fill_in_results(round_):
    """Straight into the database, because only what follows is measured."""
    from tournaments.domain.changes import changing
    from tournaments.models import Report

    chance = random.Random(round_.number)
    reports = []
    for table in round_.tables.still_out().with_details():
        winner, loser = chance.sample([side.key for side in table.sides], 2)
        slip = {"ended": "won", "pawns": {str(winner): 8, str(loser): chance.randrange(8)}}
        reports.append(Report(table=table, slip=slip, state="counted", version=1, source="desk", who="simulated"))
    with changing(round_.event, "simulated") as change:
        Report.objects.bulk_create(reports, 500)
        change.recount()
