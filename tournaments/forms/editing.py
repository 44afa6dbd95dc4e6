"""Lets a form change only what its user changed, while others work on the same thing."""

from contextlib import suppress
from typing import Any, TypeVar, cast

import msgspec
from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from tournaments import limits

AnyForm = TypeVar("AnyForm", bound=forms.BaseForm)

SHOWN = "shown"


def editing(form: AnyForm) -> AnyForm:
    """Prepares a form whose initial values are what is stored now. Its template must have `{{ form.shown }}`.

    That input remembers the values that the page showed. Where the user left one alone, or the page did not have it
    yet, the stored value takes its place. Where both changed, the form gets an error that names the other value; a
    second try saves the user's.
    """
    stored = {field.name: _as_posted(field) for field in form if not field.is_hidden}
    now = msgspec.json.encode(stored).decode()
    form.shown = forms.HiddenInput().render(form.add_prefix(SHOWN), now)  # type: ignore[attr-defined]
    if not form.is_bound:
        return form

    shown: dict[str, list[str]] = {}
    sent = form.data.get(form.add_prefix(SHOWN), "")
    if limits.count_json_values(sent, limits.JSON_VALUES) <= limits.JSON_VALUES:
        with suppress(msgspec.DecodeError):
            shown = msgspec.json.decode(sent, type=dict[str, list[str]])
    form.data = data = cast(QueryDict, form.data).copy()
    for name in stored.keys() - shown.keys() if shown else ():
        data.setlistdefault(form.add_prefix(name), stored[name])
    clashes = []
    for name in shown.keys() & stored.keys():
        field = form[name]
        was, theirs, mine = (
            _meaning(field, each) for each in (shown[name], stored[name], data.getlist(field.html_name))
        )
        if mine == was:
            data.setlist(field.html_name, stored[name])
        elif theirs not in (was, mine):
            clashes.append(field)
    if any(data.getlist(form.add_prefix(name)) not in ([], shown[name]) for name in shown.keys() - stored.keys()):
        form.add_error(
            None, _("What you changed no longer applies, because of somebody else's change. Please look again.")
        )
    for field in clashes:
        message = _("Somebody else has just changed this to “%(value)s”. Save again to keep yours.")
        form.add_error(field.name, message % {"value": _in_words(field, stored[field.name])})
    return form


def _as_posted(field: forms.BoundField) -> list[str]:
    """What a browser sends for the field's initial value."""
    if isinstance(field.field.widget, forms.CheckboxInput):
        return ["on"] if field.initial else []
    value: Any = field.field.widget.format_value(field.field.prepare_value(field.initial))
    return value if isinstance(value, list) else [value or ""]


def _meaning(field: forms.BoundField, posted: list[str]) -> object:
    """A value that is equal for ways of writing one thing, such as 5 and 5.00."""
    data = QueryDict(mutable=True)
    data.setlist(field.html_name, [text.replace("\r\n", "\n") for text in posted])
    try:
        return field.field.to_python(field.field.widget.value_from_datadict(data, {}, field.html_name))
    except forms.ValidationError:
        return posted


def _in_words(field: forms.BoundField, posted: list[str]) -> str:
    labels = {str(value): str(label) for value, label in getattr(field.field, "choices", ())}
    return ", ".join(labels.get(text, text) for text in posted)
