"""Sentences that plain-Python code hands to the web layer, which translates them for the reader."""

from collections.abc import Callable


def gettext_noop(template: str) -> str:
    """Marks a template for the translation catalogue without needing Django."""
    return template


class Sentence:
    """An English template with `%(name)s` fields, and their values."""

    def __init__(self, template: str, **values: object) -> None:
        self.template = template
        self.values = values

    def render(self, translate: Callable[[str], str] = str) -> str:
        values = {
            name: value.render(translate) if isinstance(value, Sentence) else value
            for name, value in self.values.items()
        }
        return translate(self.template) % values

    def __str__(self) -> str:
        return self.render()


class Invalid(ValueError):
    """Input that cannot be used. Each sentence names one cause."""

    def __init__(self, *sentences: Sentence) -> None:
        super().__init__(" ".join(map(str, sentences)))
        self.sentences = sentences
