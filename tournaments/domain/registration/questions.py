"""Adding, changing and removing an event's own questions, and counting their answers."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from tournaments import limits
from tournaments.codes import new_key
from tournaments.domain.changes import Change, assign, changing
from tournaments.domain.entries.answers import one_line
from tournaments.domain.errors import BadInput, Conflict, changed_meanwhile
from tournaments.domain.standings.prize_order import keeping_the_step
from tournaments.models import Entry, Event, SignUp
from tournaments.models.questions import Answers, Choice, Kind, Question, categories_in


def find_question(event: Event, key: str) -> Question | None:
    return next((question for question in event.questions if question["key"] == key), None)


def tally(event: Event, *, playing: bool = False) -> Counter[str]:
    """How many answered each question and took each choice, by key. `playing` counts only those with a place."""
    entries = event.entries.filter(withdrawn_at=None) if playing else event.entries.all()
    given: list[Answers] = list(entries.values_list("answers", flat=True))
    if not playing:
        given += event.sign_ups.filter(entry=None).values_list("answers", flat=True)
    counts: Counter[str] = Counter()
    for answers in given:
        counts.update(answers.keys())
        counts.update(key for answer in answers.values() if isinstance(answer, list) for key in answer)
    return counts


def add_question(
    event: Event, by: str, label: str, kind: Kind, required: bool = False, choices: Sequence[Mapping[str, Any]] = ()
) -> Question:
    """Each of `choices` has a `label`, and may say that it is a `category` with so many `prizes`."""
    with changing(event, by) as change:
        question = Question(key=new_key(), label=one_line(label), kind=kind, required=required, choices=[])
        question["choices"] = _choices(question, choices)
        _store(change, [*event.questions, question])
        change.log(gettext_noop("Question added"), after=_audited(question))
    return question


def change_question(
    event: Event,
    by: str,
    key: str,
    *,
    label: str | None = None,
    required: bool | None = None,
    choices: Sequence[Mapping[str, Any]] | None = None,
    position: int | None = None,
    anyway: bool = False,
) -> Question:
    """Changes what is given. A choice that has its `key` keeps its answers, and one that is left out is removed.

    Without `anyway`, it raises the Conflict `answered` if answers would be lost, reworded or made public.
    """
    with changing(event, by) as change:
        old = _stored(event, key)
        new = old.copy()
        new["label"] = old["label"] if label is None else one_line(label)
        new["required"] = old["required"] if required is None else required
        new["choices"] = old["choices"] if choices is None else _choices(old, choices)
        questions = [each for each in event.questions if each is not old]
        questions.insert(event.questions.index(old) if position is None else position, new)
        if questions != event.questions:
            _store(change, questions)
            if not anyway and (effects := list(_effects(old, new, tally(event)))):
                raise Conflict(" ".join(effects), "answered")
            if {each["key"] for each in old["choices"]} - {each["key"] for each in new["choices"]}:
                _drop_answers(event, key, but=[each["key"] for each in new["choices"]])
            if new == old:
                change.log(gettext_noop("Question moved"), after={"question": new["label"]})
            else:
                change.log(gettext_noop("Question changed"), before=_audited(old), after=_audited(new))
    return new


def remove_question(event: Event, by: str, key: str, *, anyway: bool = False) -> None:
    """Without `anyway`, it raises the Conflict `answered` if the question has answers."""
    with changing(event, by) as change:
        question, count = _stored(event, key), tally(event)[key]
        if count and not anyway:
            raise Conflict(_loss(question["label"], count), "answered")
        _store(change, [each for each in event.questions if each is not question])
        _drop_answers(event, key)
        change.log(gettext_noop("Question removed"), before=_audited(question) | {"count": count})


def _stored(event: Event, key: str) -> Question:
    if question := find_question(event, key):
        return question
    raise changed_meanwhile()


def _choices(question: Question, wanted: Sequence[Mapping[str, Any]]) -> list[Choice]:
    if question["kind"] != "choice":
        if wanted:
            raise BadInput(_("Only a question with choices can have choices."))
        return []
    if not 2 <= len(wanted) <= limits.CHOICES:
        raise BadInput(_("Give from 2 to %(most)s choices.") % {"most": limits.CHOICES})
    stored = {choice["key"]: choice for choice in question["choices"]}
    choices = []
    for each in wanted:
        if "key" in each and each["key"] not in stored:
            raise BadInput(_("This question has no choice with the key “%(key)s”.") % each)
        values = {"key": new_key(), "label": "", "category": False, **stored.get(each.get("key", ""), {}), **each}
        is_new_category = not stored.get(values["key"], {"category": False})["category"]
        prizes = each.get("prizes", 1 if is_new_category else values["prizes"]) if values["category"] else 0
        choices.append(
            Choice(key=values["key"], label=one_line(values["label"]), category=values["category"], prizes=prizes)
        )
    return choices


def _store(change: Change, questions: list[Question]) -> None:
    """Labels must differ: they name the columns and cells of a list, and the categories' prizes."""
    categories = list(categories_in(questions).values())
    if len(categories) > limits.CATEGORIES:
        raise BadInput(_("An event has at most %(most)s categories.") % {"most": limits.CATEGORIES})
    if len(questions) > limits.QUESTIONS:
        raise BadInput(_("An event has at most %(most)s questions.") % {"most": limits.QUESTIONS})
    groups: list[Sequence[Question | Choice]] = [questions, categories, *(each["choices"] for each in questions)]
    for group in groups:
        labels = Counter(each["label"].casefold() for each in group)
        if "" in labels:
            raise BadInput(_("A question or a choice cannot be empty."))
        if twice := [each["label"] for each in group if labels[each["label"].casefold()] > 1]:
            raise BadInput(_("“%(label)s” is there already. Use other words.") % {"label": twice[0]})
    with keeping_the_step(change.event):
        assign(change.event, {"questions": questions})


def _effects(old: Question, new: Question, counts: Counter[str]) -> Iterator[str]:
    """What a change does to the answers that were given."""
    if counts[old["key"]] and old["label"] != new["label"]:
        yield _rewording(old["label"], new["label"], counts[old["key"]])
    staying = {choice["key"]: choice for choice in new["choices"]}
    for was in old["choices"]:
        count, now = counts[was["key"]], staying.get(was["key"])
        if count and not now:
            yield _loss(was["label"], count)
        if count and now and now["label"] != was["label"]:
            yield _rewording(was["label"], now["label"], count)
        if count and now and now["category"] and not was["category"]:
            yield ngettext(
                "As a category, “%(label)s” is public, and %(count)s answer was given in private.",
                "As a category, “%(label)s” is public, and %(count)s answers were given in private.",
                count,
            ) % {"label": now["label"], "count": count}


def _loss(label: str, count: int) -> str:
    return ngettext(
        "“%(label)s” has %(count)s answer, which will be erased.",
        "“%(label)s” has %(count)s answers, which will be erased.",
        count,
    ) % {"label": label, "count": count}


def _rewording(old: str, new: str, count: int) -> str:
    return ngettext(
        "“%(old)s” has %(count)s answer, which will count for “%(new)s”.",
        "“%(old)s” has %(count)s answers, which will count for “%(new)s”.",
        count,
    ) % {"old": old, "new": new, "count": count}


def _drop_answers(event: Event, key: str, but: Sequence[str] = ()) -> None:
    """Erases the answers to a question, `but` for these choices."""
    for model in (Entry, SignUp):
        holders: list[Any] = list(model.objects.filter(event=event).exclude(answers={}).only("answers"))
        for holder in holders:
            answer = holder.answers.pop(key, None)
            if kept := [choice for choice in but if choice in (answer or ())]:
                holder.answers[key] = kept
        model.objects.bulk_update(holders, ["answers"], 500)


def _audited(question: Question) -> dict[str, Any]:
    audited: dict[str, Any] = {"question": question["label"], "required": question["required"]}
    if question["choices"]:
        audited["choices"] = [choice["label"] for choice in question["choices"]]
        audited["categories"] = [
            {"name": choice["label"], "prize_places": choice["prizes"]} for choice in categories_in([question]).values()
        ]
    return audited
