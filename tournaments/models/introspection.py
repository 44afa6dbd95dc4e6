"""A model's columns and relations, through `get_fields`: Django's shorter ways to them are not public."""

from functools import cache
from typing import Any

from django.db.models import Field, Model


@cache
def stored_fields(model: type[Model]) -> "tuple[Field[Any, Any], ...]":
    """The fields that are columns of the model's table, in their order."""
    fields = model._meta.get_fields()
    return tuple(field for field in fields if isinstance(field, Field) and field.concrete and not field.many_to_many)


def relations_to(model: type[Model], *, hidden: bool = False) -> list[Any]:
    """The relations by which other models point at this one. With `hidden`, also those without a name."""
    return [
        field for field in model._meta.get_fields(include_hidden=hidden) if field.auto_created and not field.concrete
    ]
