"""The site's signals. They work as those in `tournaments.signals`."""

from django.dispatch import Signal

# An existing database is about to be migrated.
before_upgrade = Signal()
