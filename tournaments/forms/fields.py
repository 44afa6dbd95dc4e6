"""Fields and widgets that several forms use."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.ranking import Number
from tournaments.ranking.exact import MAX_POINTS

MOST_POINTS = 20
ROOM_FOR_A_NUMBER = 20


class DateInput(forms.DateInput):
    input_type = "date"

    def __init__(self, attrs: dict[str, Any] | None = None) -> None:
        super().__init__(attrs, format="%Y-%m-%d")


class PointsField(forms.FloatField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=-MAX_POINTS, max_value=MAX_POINTS, **options)

    def to_python(self, value: Any) -> Any:
        return _whole_if_possible(super().to_python(value))


def check_list_length(text: str, most: int) -> str:
    """Refuses a typed list that is far longer than `most` numbers could be, before it is split."""
    if len(text) > most * ROOM_FOR_A_NUMBER:
        raise forms.ValidationError(_("This list is too long: it may have %(most)s numbers.") % {"most": most})
    return text


class PointsListField(forms.CharField):
    """Numbers with spaces between them."""

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, **options)

    def prepare_value(self, value: Any) -> Any:
        return " ".join(map(str, value)) if isinstance(value, list | tuple) else value

    def to_python(self, value: Any) -> Any:
        words = re.split(r"[;\s]+|,\s+", check_list_length(super().to_python(value) or "", MOST_POINTS))
        if unclear := next((word for word in words if re.fullmatch(r"-?[0-9]+,[0-9]+", word)), None):
            message = _("“%(word).20s” can be two numbers or one. Put a space between two, or write one with a point.")
            raise forms.ValidationError(message % {"word": unclear})
        if len(words) > MOST_POINTS or not all(re.fullmatch(r"(-?[0-9]{1,6}(\.[0-9]{1,2})?)?", word) for word in words):
            raise forms.ValidationError(_("Type a few numbers, with spaces between them."))
        return [_whole_if_possible(float(word)) for word in words if word]


def _whole_if_possible(number: float | None) -> Number | None:
    return int(number) if number is not None and number.is_integer() else number


def round_field(label: Any, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=1, max_value=limits.ROUNDS, **options)


def reason_field(**options: Any) -> forms.CharField:
    return forms.CharField(label=_("Reason"), max_length=limits.TEXT_LENGTH, **options)
