"""What an erased player is called, in the reader's language."""

from functools import cache

from django.conf import settings
from django.utils import translation

ANONYMOUS = translation.gettext_noop("Anonymous")


@cache
def _in_every_language() -> frozenset[str]:
    words = set()
    for code, _name in settings.LANGUAGES:
        with translation.override(code):
            words.add(translation.gettext(ANONYMOUS))
    return frozenset(words)


def for_reader(names: str) -> str:
    """Translates the erased players in a name such as "Anonymous & Els", in whichever language it was stored."""
    words = _in_every_language()
    return " & ".join(translation.gettext(ANONYMOUS) if name in words else name for name in names.split(" & "))
