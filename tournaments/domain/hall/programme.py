"""Reads an event's programme. It only informs: the organiser starts each round, and its clock."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.models import Event
from tournaments.models.json_types import time_order


class Moment(NamedTuple):
    time: str
    title: str
    round: int | None


def programme(event: Event) -> list[Moment]:
    """In the order of the day."""
    return [
        Moment(each["time"], each.get("title") or _("Round %(number)s") % {"number": each["round"]}, each.get("round"))
        for each in sorted(event.programme, key=time_order)
    ]


def still_to_come(event: Event, round_number: int) -> list[Moment]:
    """What follows that round, or all before round 1. It goes by the round, since a day seldom keeps to its times."""
    moments = [] if event.finished_at else programme(event)
    begun = [place for place, moment in enumerate(moments, 1) if moment.round and moment.round <= round_number]
    return moments[max(begun, default=0) :]
