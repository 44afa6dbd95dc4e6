"""Checks on what people type into a call, a case or a ruling."""

from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.domain.errors import BadInput


def typed_text(text: str, if_empty: str = "") -> str:
    """Trimmed. With `if_empty`, an empty text is refused in those words."""
    text = text.replace("\x00", "").replace("\r\n", "\n").strip()
    if if_empty and not text:
        raise BadInput(if_empty)
    if len(text) > limits.TEXT_LENGTH:
        raise BadInput(_("Keep it to %(most)s characters.") % {"most": limits.TEXT_LENGTH})
    return text
