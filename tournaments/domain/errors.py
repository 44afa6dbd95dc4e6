"""Why an action was not carried out. Pages and the API both show these reasons as they are."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext

from games.engine import RulesError
from games.language import language
from tournaments.text import Invalid


class BadInput(Exception):
    """Refuses a request that is wrong in itself. The API answers 400."""


class Conflict(Exception):
    """Refuses what the event's present state forbids. The API answers 409, and `code` lets a page offer a way on."""

    def __init__(self, message: str, code: str = "conflict") -> None:
        super().__init__(message)
        self.code = code


REFUSALS = (BadInput, Conflict, Invalid, RulesError, ValidationError)


def reasons(refusal: Exception) -> list[str]:
    """The sentences that explain one of the `REFUSALS`, in the reader's language."""
    if isinstance(refusal, Invalid):
        return [sentence.render(gettext) for sentence in refusal.sentences]
    if isinstance(refusal, RulesError):
        return [refusal.message(language())]
    if isinstance(refusal, ValidationError):
        if hasattr(refusal, "error_dict"):
            return [f"{field}: {text}" for field, texts in refusal.message_dict.items() for text in texts]
        return refusal.messages
    return [str(refusal)]
