"""Made-up questions, answers and prizes for the example."""

from django.utils.translation import gettext as _

from tournaments.domain.entries.entries import update_entry
from tournaments.domain.hall.prizes import add_jury_prize, name_prizes
from tournaments.domain.registration.questions import add_question
from tournaments.models import Event


def give_questions_and_prizes(event: Event, by: str) -> None:
    choices: list[dict[str, object]] = [
        {"label": _("Youth"), "category": True},
        {"label": _("Family"), "category": True},
        {"label": _("Neither")},
    ]
    category = add_question(event, by, _("Are you a youth team or a family?"), "choice", True, choices)
    lunch = add_question(event, by, _("We stay for lunch"), "tick")
    for entry in event.entries.all():
        choice = category["choices"][min(entry.number % 5, 2)]
        update_entry(entry, by, answers={category["key"]: choice["key"], lunch["key"]: entry.number % 3 > 0})
    name_prizes(event, by, {"place-1": _("The Golden Pawn")})
    add_jury_prize(event, by, _("Best dressed"))
