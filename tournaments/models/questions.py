"""An event's own questions, their answers, and its jury's prizes, as JSON columns hold them."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, TypedDict

from msgspec import Meta

from tournaments import limits
from tournaments.text import Invalid, Sentence, gettext_noop

# Stays the same when a thing is renamed or moved.
Key = Annotated[str, Meta(pattern=r"\A[0-9a-f]{8}\Z")]
Label = Annotated[str, Meta(min_length=1, max_length=limits.TEXT_LENGTH)]
Kind = Literal["text", "choice", "tick"]

# A text, a tick, or the keys of choices: two singles who became a team may each have chosen their own.
Answer = str | bool | list[str]
# By the question's key. A question without an answer is left out.
Answers = dict[str, Answer]


class Choice(TypedDict):
    """A `category` is public and has its own ranking, of which the first `prizes` places win a prize."""

    key: Key
    label: Label
    category: bool
    prizes: Annotated[int, Meta(ge=0, le=limits.CATEGORY_PRIZES)]


class Question(TypedDict):
    key: Key
    label: Label
    kind: Kind
    required: bool
    choices: Annotated[list[Choice], Meta(max_length=limits.CHOICES)]


class JuryPrize(TypedDict):
    """`entries` has the winners' numbers, and is empty until the jury has decided."""

    key: Key
    name: Label
    entries: list[int]
    reason: str


def check_questions(questions: list[Question]) -> None:
    if len(questions) > limits.QUESTIONS:
        raise Invalid(Sentence(gettext_noop("An event has at most %(most)s questions."), most=limits.QUESTIONS))
    choices = [choice["key"] for question in questions for choice in question["choices"]]
    _refuse_same_keys([*(question["key"] for question in questions), *choices])


def check_jury_prizes(prizes: list[JuryPrize]) -> None:
    if len(prizes) > limits.JURY_PRIZES:
        raise Invalid(Sentence(gettext_noop("An event has at most %(most)s jury prizes."), most=limits.JURY_PRIZES))
    _refuse_same_keys([prize["key"] for prize in prizes])


def _refuse_same_keys(keys: list[str]) -> None:
    if len(set(keys)) < len(keys):
        raise Invalid(Sentence(gettext_noop("A key is used twice.")))


def categories_in(questions: Iterable[Question]) -> dict[str, Choice]:
    """The choices that are categories, by their keys."""
    return {choice["key"]: choice for question in questions for choice in question["choices"] if choice["category"]}


def public_part(answers: Answers, categories: Mapping[str, Choice]) -> dict[str, list[str]]:
    """The answers that put an entry in a category. Two singles who chose differently are in none."""
    return {
        key: answer
        for key, answer in answers.items()
        if isinstance(answer, list) and len(answer) == 1 and answer[0] in categories
    }
