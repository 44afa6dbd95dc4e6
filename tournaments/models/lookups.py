"""Lets `__in` take a list of any length on SQLite, which allows 32,766 parameters in a query.

Prefetching and deleting use this lookup too, and an event may have 40,000 players. PostgreSQL has no such limit here.
"""

import json
from typing import Any

from django.db import models
from django.db.models.lookups import In

LONGEST_PLAIN_LIST = 100

RelatedIn: Any = models.ForeignKey.get_lookups()["in"]


@models.Field.register_lookup
class LongIn(In):
    """Sends a long list of numbers or texts to SQLite as one JSON array."""

    def process_rhs(self, compiler: Any, connection: Any) -> Any:
        sql, values = super().process_rhs(compiler, connection)
        if connection.vendor == "sqlite" and len(values) > LONGEST_PLAIN_LIST and _is_plain_list(sql, values):
            return "(SELECT value FROM json_each(%s))", [json.dumps(values)]
        return sql, values


@models.ForeignKey.register_lookup
class LongRelatedIn(RelatedIn, LongIn):
    """The same for a foreign key, which also takes instances."""


def _is_plain_list(sql: str, values: Any) -> bool:
    """A subquery, or a list with expressions in it, is not."""
    return sql == f"({', '.join(['%s'] * len(values))})" and all(isinstance(value, int | str) for value in values)
