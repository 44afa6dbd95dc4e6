"""Queries that every phone in the hall asks, written as SQL once.

The ORM takes ten times as long to write a small query as the database takes to answer it. This file leans on the
ORM's insides, so check it with each upgrade of Django.
"""

import inspect
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Expression, Model, QuerySet

M = TypeVar("M", bound=Model)
# An address can hold a larger one, which SQLite would refuse.
LARGEST_NUMBER = 2**63 - 1


def ask(sql: str, values: Sequence[Any]) -> list[tuple[Any, ...]]:
    """PostgreSQL keeps its plan for such a query, as planning takes longer than answering too."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            import psycopg  # a laptop never loads it

            cursor.cursor.close()
            cursor.cursor = psycopg.Cursor(connection.connection)
        cursor.execute(sql, values)
        return cursor.fetchall()


class Argument(Expression):
    def __init__(self, position: int) -> None:
        super().__init__()
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class Prepared(Generic[M]):
    """Decorates a function that gives a queryset of one model, without related objects.

    The function is called once, with stand-ins. Its arguments are whole numbers or text that it filters on.
    """

    def __init__(self, build: Callable[..., QuerySet[M]]) -> None:
        self.build = build

    @cached_property
    def _written(self) -> tuple[Any, str, Any, Any]:
        stand_ins = map(Argument, range(len(inspect.signature(self.build).parameters)))
        compiler = self.build(*stand_ins).query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        return compiler, sql, parameters, compiler.get_converters([column for column, *_ in compiler.select])

    def all(self, *arguments: int | str) -> list[M]:
        if any(isinstance(each, int) and abs(each) > LARGEST_NUMBER for each in arguments):
            return []
        compiler, sql, parameters, converters = self._written
        values = [arguments[each.position] if isinstance(each, Argument) else each for each in parameters]
        rows = compiler.apply_converters(ask(sql, values), converters)
        model = compiler.query.model
        names = [field.attname for field in model._meta.concrete_fields]
        return [model.from_db(DEFAULT_DB_ALIAS, names, row) for row in rows]

    def first(self, *arguments: int | str) -> M | None:
        return next(iter(self.all(*arguments)), None)


@cache
def _by_pk(model: Any) -> Prepared[Any]:
    return Prepared(lambda pk: model._base_manager.filter(pk=pk).order_by())


def fetch(model: type[M], pk: int) -> M:
    found: M | None = _by_pk(model).first(pk)
    if found is None:
        raise model.DoesNotExist  # type: ignore[attr-defined]
    return found


def keep_as_prefetched(owner: Model, relation: str, instances: list[Any]) -> None:
    queryset = getattr(owner, relation).all()
    queryset._result_cache, queryset._prefetch_done = instances, True
    vars(owner).setdefault("_prefetched_objects_cache", {})[relation] = queryset
