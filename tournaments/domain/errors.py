"""Why an action was not carried out. Pages and the API both show these reasons as they are."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext

from games.engine import RulesError
from games.language import language
from tournaments.text import Invalid


class BadInput(Exception):
    """The request itself is wrong."""


class Conflict(Exception):
    """The event's state forbids it. `code` lets a page offer a way on."""

    def __init__(self, message: str, code: str = "conflict") -> None:
        super().__init__(message)
        self.code = code


REFUSALS = (BadInput, Conflict, Invalid, RulesError, ValidationError)


def reasons(refusal: Exception) -> list[str]:
    if isinstance(refusal, Invalid):
        return [sentence.render(gettext) for sentence in refusal.sentences]
    if isinstance(refusal, RulesError):
        return [refusal.message(language())]
    if isinstance(refusal, ValidationError):
        if hasattr(refusal, "error_dict"):
            return [f"{field}: {text}" for field, texts in refusal.message_dict.items() for text in texts]
        return refusal.messages
    return [str(refusal)]
