"""Fields and widgets that several forms use."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.ranking import Number
from tournaments.ranking.exact import MAX_POINTS


class DateInput(forms.DateInput):
    input_type = "date"

    def __init__(self, attrs: dict[str, Any] | None = None) -> None:
        super().__init__(attrs, format="%Y-%m-%d")


class PointsField(forms.FloatField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=-MAX_POINTS, max_value=MAX_POINTS, **options)

    def to_python(self, value: Any) -> Any:
        return _whole_if_possible(super().to_python(value))


class PointsListField(forms.CharField):
    """Numbers with spaces between them."""

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, **options)

    def prepare_value(self, value: Any) -> Any:
        return " ".join(map(str, value)) if isinstance(value, list | tuple) else value

    def to_python(self, value: Any) -> Any:
        words = re.split(r"[;\s]+|,\s+", super().to_python(value) or "")
        if unclear := next((word for word in words if re.fullmatch(r"-?[0-9]+,[0-9]+", word)), None):
            message = _("“%(word).20s” can be two numbers or one. Put a space between two, or write one with a point.")
            raise forms.ValidationError(message % {"word": unclear})
        if len(words) > 20 or not all(re.fullmatch(r"(-?[0-9]{1,6}(\.[0-9]{1,2})?)?", word) for word in words):
            raise forms.ValidationError(_("Type a few numbers, with spaces between them."))
        return [_whole_if_possible(float(word)) for word in words if word]


def _whole_if_possible(number: float | None) -> Number | None:
    return int(number) if number is not None and number.is_integer() else number


def round_field(label: Any, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=1, max_value=limits.ROUNDS, **options)


def reason_field(**options: Any) -> forms.CharField:
    return forms.CharField(label=_("Reason"), max_length=limits.TEXT_LENGTH, **options)
