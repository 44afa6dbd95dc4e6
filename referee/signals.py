"""The referee's signals. They work as those in `tournaments.signals`."""

from django.dispatch import Signal

# table_id: its log waits to be verified.
verification_owed = Signal()
