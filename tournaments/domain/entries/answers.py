"""Answers to an event's own questions: checking them, joining those of two singles, and putting them in words."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.domain.errors import BadInput
from tournaments.entry_lists import cells
from tournaments.entry_lists.sheet import clean
from tournaments.models import Event
from tournaments.models.questions import Answer, Answers, Question, public_part

# Between the answers of two singles who became a team.
BETWEEN = " + "


class Said(NamedTuple):
    question: str
    answer: str


def one_line(text: str) -> str:
    """The text as a list of entries gives it back."""
    return " ".join(clean(text).split())


def with_answers(event: Event, given: Mapping[str, Any], stored: Answers | None = None) -> Answers:
    """Checks the `given` answers, and gives the `stored` ones with these in their place. An empty one takes it away.

    A choice goes by its key or its label.
    """
    questions = {question["key"]: question for question in event.questions}
    answers = dict(stored or {})
    for key, value in given.items():
        if key not in questions:
            raise BadInput(_("This event has no question with the key “%(key)s”.") % {"key": key})
        answers[key] = "" if value is None or value == "" else _checked(questions[key], value)
    return {key: answer for key, answer in answers.items() if answer}


def sign_up_answers(event: Event, given: Mapping[str, Any]) -> Answers:
    """As `with_answers`, for the public: it must answer what is required, briefly, and with one choice."""
    answers = with_answers(event, given)
    for question in event.questions:
        answer = answers.get(question["key"])
        if question["required"] and not answer:
            raise _refusal(question, _("This question needs an answer."))
        if isinstance(answer, list) and len(answer) > 1:
            raise _refusal(question, _("Choose one answer."))
        if isinstance(answer, str):
            _refuse_if_longer(question, answer, limits.ANSWER_LENGTH)
    return answers


def _checked(question: Question, value: object) -> Answer:
    match question["kind"], value:
        case "tick", bool(ticked):
            return ticked
        case "tick", _:
            raise _refusal(question, _("The answer is yes or no."))
        case "text", str(text):
            _refuse_if_longer(question, text, limits.TEXT_LENGTH)
            return one_line(text)
        case "choice", str(text):
            return _chosen(question, [text] if _choice_for(question, text) else text.split(BETWEEN))
        case "choice", list(texts) if len(texts) <= limits.CHOICES and all(isinstance(each, str) for each in texts):
            return _chosen(question, texts)
    raise _refusal(question, _("The answer is a text."))


def _choice_for(question: Question, text: str) -> str:
    asked = one_line(text).casefold()
    return next((each["key"] for each in question["choices"] if asked in (each["key"], each["label"].casefold())), "")


def _chosen(question: Question, texts: list[str]) -> list[str]:
    keys = {text: _choice_for(question, text) for text in texts}
    if unknown := [text for text, key in keys.items() if not key]:
        labels = ", ".join(choice["label"] for choice in question["choices"])
        message = _("“%(text).60s” is not one of the choices: %(choices)s.")
        raise _refusal(question, message % {"text": unknown[0], "choices": labels})
    return [choice["key"] for choice in question["choices"] if choice["key"] in keys.values()]


def _refuse_if_longer(question: Question, text: str, most: int) -> None:
    if len(text) > most:
        raise _refusal(question, _("The answer is longer than %(most)s characters.") % {"most": most})


def _refusal(question: Question, cause: str) -> BadInput:
    return BadInput(f"“{question['label']}”: {cause}")


def from_cells(event: Event, row: Iterable[tuple[str, str]]) -> Answers:
    """The answers in a row of a list, from cells by their questions' keys. A “no” stays, as it takes a tick away."""
    questions = {question["key"]: question for question in event.questions}
    read: list[Answers] = []
    for key, cell in row:
        if (question := questions.get(key)) and not _says_nothing(question, cell):
            is_tick = question["kind"] == "tick" and cells.is_yes_or_no(cell)
            read.append({key: _checked(question, cells.is_yes(cell) if is_tick else cell)})
    return joined(event, read)


def _says_nothing(question: Question, cell: str) -> bool:
    """Whether it is a “-” or a “?” that stands for an empty cell. In a typed answer, that is what was typed."""
    return question["kind"] != "text" and cells.is_blank(cell) and not _choice_for(question, cell)


def joined(event: Event, several: Iterable[Answers]) -> Answers:
    """One team's answers from those of its players. Where they differ, it has both."""
    several = list(several)
    answers: Answers = {}
    for question in event.questions:
        given: list[Any] = [each[question["key"]] for each in several if question["key"] in each]
        if not given:
            continue
        if question["kind"] == "choice":
            answers[question["key"]] = _chosen(question, [key for keys in given for key in keys])
        else:
            answers[question["key"]] = any(given) if question["kind"] == "tick" else BETWEEN.join(dict.fromkeys(given))
    return answers


def in_words(question: Question, answer: Answer | None) -> str:
    """Empty without an answer."""
    if isinstance(answer, list):
        return BETWEEN.join(choice["label"] for choice in question["choices"] if choice["key"] in answer)
    return _("yes") if answer is True else answer or ""


def all_in_words(event: Event, answers: Answers) -> list[Said]:
    said = (Said(question["label"], in_words(question, answers.get(question["key"]))) for question in event.questions)
    return [each for each in said if each.answer]


def categories_of(event: Event, answers: Answers) -> dict[str, str]:
    """The labels of the categories that these answers put an entry in, by their keys."""
    categories = event.categories
    return {key: categories[key]["label"] for [key] in public_part(answers, categories).values()}
