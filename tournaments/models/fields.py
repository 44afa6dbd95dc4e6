"""What columns may hold: a range of numbers, or JSON of a given type."""

from collections.abc import Callable
from typing import Any

import msgspec
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext

from tournaments.text import Invalid


def between(least: int, most: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(least), MaxValueValidator(most)]


class TypedJSONField(models.JSONField):
    """`holds` is the type of its value, such as `list[int]`. `check` raises `Invalid` for what the type cannot say.

    `clean_fields` applies both, and so does reading a backup or an event file.
    """

    def __init__(self, *args: Any, holds: Any, check: Callable[[Any], object] | None = None, **options: Any) -> None:
        super().__init__(*args, **options)
        self.holds = holds
        self.further_check = check

    def check_value(self, value: object) -> None:
        """Raises ValidationError unless the column may hold this."""
        try:
            msgspec.convert(value, self.holds)
            if self.further_check:
                self.further_check(value)
        except msgspec.ValidationError as error:
            raise ValidationError(f"{error}.") from None
        except Invalid as error:
            raise ValidationError([sentence.render(gettext) for sentence in error.sentences]) from None

    def validate(self, value: object, model_instance: models.Model | None) -> None:
        super().validate(value, model_instance)
        self.check_value(value)

    def deconstruct(self) -> Any:
        """To migrations it is a plain JSON column, so that they do not freeze its type or import its check."""
        name, _path, args, options = super().deconstruct()
        return name, "django.db.models.JSONField", args, options

    def clone(self) -> Any:
        _name, _path, args, options = self.deconstruct()
        return models.JSONField(*args, **options)
