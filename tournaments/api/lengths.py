"""Checks how long each list in a body is, before its items are read. DRF does it the other way round."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from tournaments import limits


def most_items(field: Any) -> int | None:
    """The `max_length` of a list, or the number of keys that any dictionary may have. None for other fields."""
    if isinstance(field, serializers.DictField):
        return limits.KEYS
    return getattr(field, "max_length", None) if is_list(field) else None


def is_list(field: Any) -> bool:
    return isinstance(field, serializers.ListField | serializers.ListSerializer)


def check_lengths(field: Any, data: Any, path: tuple[str, ...] = ()) -> None:
    """Raises ValidationError for the first list that is too long, at any depth. Wrong types are left alone."""
    inner: list[tuple[Any, Any, Any]] = []
    if isinstance(field, serializers.Serializer) and isinstance(data, Mapping):
        inner = [(name, each, each.get_value(data)) for name, each in field.fields.items() if not each.read_only]
    elif isinstance(data, list | dict) and (most := most_items(field)) is not None:
        if len(data) > most:
            message = _("Ensure this field has no more than %(most)s elements.") % {"most": most}
            raise serializers.ValidationError({".".join(path): message})
        inner = [
            (key, field.child, item) for key, item in (data.items() if isinstance(data, dict) else enumerate(data))
        ]
    for name, each, value in inner:
        check_lengths(each, value, (*path, str(name)))
