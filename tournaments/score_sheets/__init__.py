"""Reading a club's results from before Keezen: a sheet from `entry_lists`, then its columns, then its evenings."""

from tournaments.score_sheets.columns import ROLES, Columns, guess_columns
from tournaments.score_sheets.reading import Competitor, Evening, History, Result, read_history

__all__ = ["ROLES", "Columns", "Competitor", "Evening", "History", "Result", "guess_columns", "read_history"]
