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


def changed_meanwhile(code: str = "gone") -> Conflict:
    """Refuses an action on something that is no longer as its sender saw it."""
    return Conflict(gettext("Somebody else has just changed or removed this. Please look again."), code)


REFUSALS = (BadInput, Conflict, Invalid, RulesError, ValidationError)


MOST_REASONS = 20
LONGEST_REASON = 2_000


def reasons(refusal: Exception) -> list[str]:
    """The first sentences that explain one of the `REFUSALS`, in the reader's language."""
    return [shortened(sentence) for sentence in _sentences(refusal)[:MOST_REASONS]]


def shortened(text: str, most: int = LONGEST_REASON) -> str:
    """Cuts out the middle of a long text. That is where a reason quotes what was sent."""
    return text if len(text) <= most else f"{text[: most // 2]}…{text[-most // 2 :]}"


def _sentences(refusal: Exception) -> list[str]:
    if isinstance(refusal, Invalid):
        return [sentence.render(gettext) for sentence in refusal.sentences]
    if isinstance(refusal, RulesError):
        return [refusal.message(language())]
    if isinstance(refusal, ValidationError):
        if hasattr(refusal, "error_dict"):
            return [f"{field}: {text}" for field, texts in refusal.message_dict.items() for text in texts]
        return refusal.messages
    return [str(refusal)]


def results_only() -> Conflict:
    """The refusal of what only an event that is played in Keezen can do."""
    return Conflict(
        gettext("This event has results only, and no rounds to play. Correct its results instead."), "results-only"
    )
