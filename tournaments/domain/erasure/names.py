"""Takes names out of texts."""

import re
from collections.abc import Collection
from typing import Any

from tournaments.entry_lists import name_key

# It reads the same in every language, and never makes a text too long for its column.
BLANK = "…"
# The keys in stored JSON whose values are codes, even if somebody is called Won.
CODES = ("ended", "code", "kind", "key")


class NameEraser:
    """Replaces whole names in texts and in JSON. Erasing "Jan" spares a "Jan Smit" who is among `others`."""

    def __init__(self, names: Collection[str], others: Collection[str] = ()) -> None:
        self.names = set(names)
        keys = {name_key(name) for name in names}
        longer = {other for other in others if name_key(other) not in keys and any(k in name_key(other) for k in keys)}
        self.spared = {name_key(other) for other in longer}
        spellings = {form for name in self.names | longer for form in (name, name_key(name)) if form.strip()}
        choices = [r"\s+".join(map(re.escape, form.split())) for form in sorted(spellings, key=len, reverse=True)]
        self.pattern = re.compile(rf"(?<!\w)(?:{'|'.join(choices) or '(?!)'})(?!\w)", re.IGNORECASE)

    def erased(self, value: Any) -> Any:
        if isinstance(value, str):
            return self.pattern.sub(self._replace, value)
        if isinstance(value, list):
            return [self.erased(each) for each in value]
        if isinstance(value, dict):
            return {key: each if key in CODES else self.erased(each) for key, each in value.items()}
        return value

    def _replace(self, found: re.Match[str]) -> str:
        text = found[0]
        # Wil and Jan are names, but "wil" and "12 jan" are not.
        is_a_word = text.islower() and len(text.split()) == 1 and text not in self.names
        return text if is_a_word or name_key(text) in self.spared else BLANK
