"""Keeps two names that the first release gave to programmers. The tasks themselves are in `tournaments.tasks`."""

from tournaments.tasks import catch_up_championships, count_championship

__all__ = ["catch_up_championships", "count_championship"]
