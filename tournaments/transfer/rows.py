"""Turns the plain rows of a file into model instances, and refuses any that the models cannot hold."""

import base64
import re
from collections.abc import Iterable, Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext as _

from tournaments.codes import new_code, new_secret
from tournaments.domain.errors import BadInput
from tournaments.models.fields import TypedJSONField
from tournaments.models.introspection import stored_fields
from tournaments.transfer.errors import damaged, same_key, unknown
from tournaments.transfer.upgrades import Tables

Rows = dict[type[models.Model], list[Any]]


def columns(model: type[models.Model]) -> list[str]:
    return [field.attname for field in stored_fields(model)]


def to_instances(tables: Tables, wanted: Sequence[type[models.Model]]) -> Rows:
    """Unsaved instances of each wanted model, with the keys that they had. It empties `tables`, to save memory."""
    refuse_unknown({label: set().union(*rows) for label, rows in tables.items()}, wanted)
    rows = {
        model: [_instance(model, number, row) for number, row in enumerate(tables.pop(model._meta.label_lower, []), 1)]
        for model in wanted
    }
    _check_keys(rows)
    return rows


def refuse_unknown(found: dict[str, set[str]], wanted: Iterable[type[models.Model]]) -> None:
    """Refuses a table or a column that the models lack: loading the rest would drop it in silence."""
    known = {model._meta.label_lower: columns(model) for model in wanted}
    for label, names in found.items():
        if label not in known:
            raise unknown(label)
        if strange := names.difference(known[label]):
            raise unknown(f"{label}.{min(strange)}")


def _instance(model: type[models.Model], number: int, row: dict[str, Any]) -> models.Model:
    values = {}
    for field in stored_fields(model):
        try:
            values[field.attname] = _value(field, row[field.attname] if field.attname in row else field.get_default())
        except ValidationError as error:
            raise _bad_value(model, number, field, " ".join(error.messages)) from None
    return model(**values)


def _value(field: Any, stored: Any) -> Any:
    """Less strict than `Field.clean`, which refuses some of what Keezen keeps, such as a mistyped e-mail address."""
    if stored is None:
        if not field.null:
            raise ValidationError(field.error_messages["null"])
        return None
    if isinstance(field, TypedJSONField):
        field.check_value(stored)
        return stored
    try:
        if isinstance(field, models.BinaryField):
            return base64.b64decode(stored, validate=True)
        value = field.to_python(stored)
    except (TypeError, ValueError, ArithmeticError):
        raise ValidationError(_("This value does not fit its column.")) from None
    if not isinstance(value, str):
        field.run_validators(value)
    elif value != stored or not _text_fits(field, value):
        raise ValidationError(_("This value does not fit its column."))
    return value


def _text_fits(field: Any, text: str) -> bool:
    if field.choices:
        return text in dict(field.choices) or (field.blank and not text)
    if field.default in (new_code, new_secret) and not re.fullmatch(r"[\w-]+", text, re.ASCII):
        return False  # it stands in an address
    return len(text) <= (field.max_length or len(text))


def _check_keys(rows: Rows) -> None:
    """Each key stands once, and a row points only at rows that the file has."""
    keys = {model: {instance.pk for instance in instances} for model, instances in rows.items()}
    for model, instances in rows.items():
        if len(keys[model]) < len(instances):
            raise same_key(model._meta.label_lower)
        for field in stored_fields(model):
            if (targets := keys.get(field.related_model)) is not None:  # type: ignore[arg-type]
                for number, instance in enumerate(instances, 1):
                    if (key := getattr(instance, field.attname)) is not None and key not in targets:
                        raise _bad_value(model, number, field, _("It points at a row that the file does not have."))


def _bad_value(model: type[models.Model], number: int, field: Any, reason: str) -> BadInput:
    where = {"column": f"{model._meta.label_lower}.{field.attname}", "row": number, "reason": reason}
    return damaged(_("%(column)s, row %(row)s. %(reason)s") % where)
