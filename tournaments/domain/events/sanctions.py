"""An event's ladder of sanctions, for players who break the rules of conduct more than once."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from tournaments.formatting import figure
from tournaments.models import Event
from tournaments.models.json_types import Sanction

USUAL_SANCTIONS: tuple[Sanction, ...] = ({"kind": "warn"}, {"kind": "deduct", "points": 1}, {"kind": "forfeit"})
KINDS = {
    "warn": _("a warning"),
    "deduct": _("points deducted"),
    "forfeit": _("loss of the game"),
    "disqualify": _("disqualification"),
}
# A first offence is only noted.
FIRST_STEP_AT = 2


def sanction_for(event: Event, offences: int) -> Sanction | None:
    """The step for a player with this many offences. Past the end of the ladder, that is its last."""
    if offences < FIRST_STEP_AT or not event.sanctions:
        return None
    step: Sanction = event.sanctions[min(offences - FIRST_STEP_AT, len(event.sanctions) - 1)]
    return step


def sanction_in_words(step: Sanction) -> str:
    if points := step.get("points"):
        words = ngettext("%(points)s point deducted", "%(points)s points deducted", 1 if points == 1 else 2)
        return words % {"points": figure(points)}
    return str(KINDS[step["kind"]])
