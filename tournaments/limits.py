"""Limits far above real use, so that a mistake gets a quick refusal."""

NAME_LENGTH = 120
TEXT_LENGTH = 2_000
ENTRIES = 20_000
ENTRY_NUMBER = 999_999
TABLE_NUMBER = 30_000
ROUNDS = 200
STAGES = 6
