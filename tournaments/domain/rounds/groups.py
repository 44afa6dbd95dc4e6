"""Arranging a stage's groups by hand, before its first round."""

from collections import Counter
from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments import pairing
from tournaments.domain.changes import assign, changing, reload
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.rounds.draw_request import next_field
from tournaments.domain.rounds.publishing import discard_draft
from tournaments.domain.rounds.schedule import next_stage
from tournaments.formatting import short_list
from tournaments.models import Event, Stage


def stage_to_arrange(event: Event) -> Stage | None:
    """The group stage whose first round comes next, if there is one."""
    plan = None if event.finished_at else next_stage(event)
    return plan.stage if plan and plan.stage.has_groups and not plan.published else None


def planned_groups(stage: Stage) -> list[list[int]]:
    """Each group's entries, as the first draw would have them now."""
    _refuse_unless_next(stage)
    field = next_field(stage)
    return [[entry for entry in field if field[entry] == group] for group in range(1, stage.groups + 1)]


def arrange_groups(stage: Stage, by: str, groups: Sequence[Sequence[int]]) -> None:
    """Sets each group's entries, and throws a draft away. Those left out join the smallest group.

    Without any groups, the draw arranges them again.
    """
    with changing(stage.event, by) as change:
        reload(stage)
        _refuse_unless_next(stage)
        _check(stage, groups)
        before, after = assign(stage, {"chosen_groups": [sorted(members) for members in groups]})
        if after:
            for draft in stage.played_rounds.all():
                discard_draft(draft, by)
            change.log(gettext_noop("Groups arranged"), before=before["chosen_groups"], after=after["chosen_groups"])
            change.recount()


def _refuse_unless_next(stage: Stage) -> None:
    if stage_to_arrange(stage.event) != stage:
        raise Conflict(_("Groups can only be arranged just before the first round of a group stage."), "no-groups")


def _check(stage: Stage, groups: Sequence[Sequence[int]]) -> None:
    if groups and len(groups) != stage.groups:
        raise BadInput(_("This stage has %(count)s groups. Change that under Settings.") % {"count": stage.groups})
    named = Counter(entry for members in groups for entry in members)
    if twice := [entry for entry, times in named.items() if times > 1]:
        raise BadInput(_("These numbers are in more than one group: %(entries)s.") % {"entries": short_list(twice)})
    if unknown := sorted(named.keys() - set(stage.event.entries.values_list("number", flat=True))):
        raise BadInput(_("These numbers are not on the list: %(entries)s.") % {"entries": short_list(unknown)})
    for group, members in enumerate(groups, 1):
        if len(members) < 2:
            raise BadInput(_("Group %(name)s needs at least two entries.") % {"name": pairing.group_name(group)})
