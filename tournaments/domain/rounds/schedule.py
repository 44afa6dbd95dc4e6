"""How many rounds each stage takes, and which stage comes next."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Count, Q
from django.utils.translation import gettext as _

from tournaments.domain.errors import BadInput
from tournaments.domain.standings.stage_ranking import stage_settings
from tournaments.models import Event, Round, Stage
from tournaments.pairing import FORMATS


@dataclass(frozen=True)
class StagePlan:
    """How many rounds a stage has, and how many of those are published."""

    stage: Stage
    published: int
    rounds: int


def plan(event: Event) -> list[StagePlan]:
    """The plan of each stage.

    Where a format sets its own number of rounds, that is an estimate until the stage has begun.
    """
    published = Count("played_rounds", filter=Q(played_rounds__published_at__isnull=False))
    stages = list(event.stages.annotate(published=published).order_by("number"))
    current = max((stage.number for stage in stages if stage.published), default=1)
    return [
        StagePlan(
            stage, stage.published, stage.published if stage.number < current else _rounds(stage, stage.published)
        )
        for stage in stages
    ]


def _rounds(stage: Stage, published: int) -> int:
    if stage.rounds and not stage.is_knock_out:
        return max(stage.rounds, published)
    if stage.has_groups and (sizes := _group_sizes(stage, published)):
        legs = (FORMATS["round-robin"].rounds_needed(size, 2, stage_settings(stage)) or 1 for size in sizes)
        return max(*legs, published)
    entries = stage.field.count() if published else stage.event.entries.filter(withdrawn_at=None).count()
    if stage.qualifiers and not published:
        entries = min(entries, stage.qualifiers) or stage.qualifiers
    needed = FORMATS[stage.format].rounds_needed(max(entries, 2), stage.event.sides_per_table, stage_settings(stage))
    return max(needed or 1, published)


def _group_sizes(stage: Stage, published: int) -> list[int]:
    """Empty while the groups are not known. Those that are arranged by hand may differ by more than one."""
    if published:
        return list(Counter(stage.field.values_list("group", flat=True)).values())
    return [len(members) for members in stage.chosen_groups]


def planned_rounds(event: Event) -> int:
    return sum(each.rounds for each in plan(event))


def next_stage(event: Event) -> StagePlan | None:
    """The stage of the round after the last published one, if any is left."""
    return next((each for each in plan(event) if each.published < each.rounds), None)


def round_at_hand(event: Event) -> Round | None:
    """The latest round, apart from those that were drawn ahead and wait for their turn."""
    return event.rounds.exclude(published_at=None, drawn_ahead=True).last() or event.rounds.first()


def refuse_unplanned_round(event: Event, number: int) -> None:
    """Raises BadInput for a round after the last. Before play, a format that sets its own rounds may yet need any."""
    stages = plan(event)
    is_known = any(each.published for each in stages) or all(
        each.stage.rounds and not each.stage.is_knock_out for each in stages
    )
    if is_known and number > (last := sum(each.rounds for each in stages)):
        message = _("There is no round %(number)s: the last is round %(last)s.")
        raise BadInput(message % {"number": number, "last": last})
