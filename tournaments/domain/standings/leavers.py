"""Annulling the games of an entry that left a round robin or a group early."""

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.domain.changes import assign, changing
from tournaments.domain.errors import Conflict
from tournaments.models import Entry, Event, StageEntry


def leavers(event: Event) -> list[StageEntry]:
    """Those who withdrew from the stage that is played now or was played last, if all meet in it."""
    current = event.current_round
    if current is None or not current.stage.is_all_play_all:
        return []
    return list(current.stage.field.filter(entry__withdrawn_at__isnull=False).select_related("entry"))


def set_annulled(entry: Entry, by: str, annulled: bool = True, reason: str = "") -> None:
    """Has a leaver's games in the present stage count as a bye for its opponents, or undoes that. The results stay."""
    with changing(entry.event, by) as change:
        change.refuse_if_finished()
        leaver = next((each for each in leavers(entry.event) if each.entry_id == entry.pk), None)
        if leaver is None:
            message = _("Games can only be annulled for an entry that has withdrawn from a round robin or a group.")
            raise Conflict(message, "no-leaver")
        if leaver.is_annulled != annulled:
            assign(leaver, {"annulled_at": timezone.now() if annulled else None})
            action = gettext_noop("Games annulled") if annulled else gettext_noop("Games count again")
            change.log(action, entry, reason=reason)
            change.recount()
