"""The reader's language, for the texts that the rules engine writes."""

from django.utils.translation import get_language


def language() -> str:
    """The reader's language, as the rules engine takes it."""
    return "nl" if (get_language() or "").startswith("nl") else "en"
