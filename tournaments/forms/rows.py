"""A form field that holds a short list, with a row of inputs for each item."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

SPARE_ROWS = 3


class RowsInput(forms.Widget):
    """All inputs have the field's name, so that `editing` takes the list as a whole."""

    template_name = "forms/rows.html"
    use_fieldset = True

    def __init__(self, columns: Mapping[str, forms.Field], most: int) -> None:
        super().__init__()
        self.columns, self.most = list(columns.values()), most

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[str]:
        return list(data.getlist(name))

    def format_value(self, value: Any) -> Any:
        return [cell for row in self.filled_rows(value) for cell in row]

    def filled_rows(self, cells: list[str]) -> list[list[str]]:
        width = len(self.columns)
        rows = (cells[start : start + width] for start in range(0, len(cells) - width + 1, width))
        return [row for row in rows if "".join(row).strip()]

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        rows = (self.filled_rows(value) + [[""] * len(self.columns)] * SPARE_ROWS)[: self.most]

        def inputs(number: int, row: list[str]) -> list[str]:
            return [
                column.widget.render(name, cell, {"aria-label": f"{column.label} {number}"})
                for column, cell in zip(self.columns, row, strict=True)
            ]

        return {"columns": self.columns, "rows": [inputs(number, row) for number, row in enumerate(rows, 1)]}


class RowsField(forms.Field):
    """Gives a dict for each row that is not empty, with the keys of `columns`. Its initial value is such a list too."""

    def __init__(self, columns: Mapping[str, forms.Field], most: int, **options: Any) -> None:
        super().__init__(widget=RowsInput(columns, most), required=False, **options)
        self.columns = columns

    def prepare_value(self, value: Any) -> list[str]:
        if value and isinstance(value[0], dict):
            return [str(row[name]) for row in value for name in self.columns]
        return value or []

    def to_python(self, value: Any) -> list[dict[str, Any]]:
        return [self._read(number, row) for number, row in enumerate(self.widget.filled_rows(value), 1)]

    def _read(self, number: int, row: list[str]) -> dict[str, Any]:
        read = {}
        for (name, column), cell in zip(self.columns.items(), row, strict=True):
            try:
                read[name] = column.clean(cell)
            except forms.ValidationError as error:
                values = {"number": number, "column": column.label, "reason": " ".join(error.messages)}
                raise forms.ValidationError(_("Line %(number)s, %(column)s: %(reason)s") % values) from None
        return read
