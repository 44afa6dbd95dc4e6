"""Tells the organiser what there is to choose about a stage's field."""

from typing import Any, NamedTuple

from django import template
from django.utils.translation import gettext as _

from tournaments.domain.rounds.groups import stage_to_arrange
from tournaments.domain.rounds.qualifying import qualifications
from tournaments.domain.standings.leavers import leavers
from tournaments.domain.standings.visibility import Visibility
from tournaments.formatting import short_list
from tournaments.models import Event, Report

register = template.Library()


class Notice(NamedTuple):
    text: str
    link: str
    route: str
    is_urgent: bool = False


@register.inclusion_tag("tournaments/rounds/stage_notices.html")
def stage_notices(event: Event) -> dict[str, Any]:
    notices = []
    for each in qualifications(event):
        if each.needs_decision:
            notices.append(
                Notice(_("The qualifiers have changed since the draw."), _("Decide"), "tie-at-cut", is_urgent=True)
            )
        elif (
            len(each.open_ties) < len(each.ties) and not Report.objects.filter(table__round__stage=each.stage).exists()
        ):
            notices.append(Notice(_("You have settled a tie at the cut."), _("Choose again"), "tie-at-cut"))
    if stage := stage_to_arrange(event):
        text = _("You have arranged the groups.") if stage.chosen_groups else _("The draw makes the groups.")
        notices.append(Notice(text, _("Arrange the groups"), "arrange-groups"))
    if not event.finished_at and (left := leavers(event)):
        text = _("Left early: %(names)s.") % {"names": short_list(each.entry.name for each in left)}
        notices.append(Notice(text, _("Choose whether those games count"), "leavers"))
    draft = event.rounds.filter(published_at=None).first() if Visibility(event).is_held else None
    if draft and draft.number > 1 and (draft.stage.number > 1 or draft.stage.is_knock_out):
        text = _("The standings are held, but publishing this draft shows everybody who went through.")
        notices.append(Notice(text, _("Prize-giving"), "prize-giving"))
    return {"event": event, "notices": notices}
