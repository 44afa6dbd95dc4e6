"""The lines that explain what a table of standings does not show by itself."""

from django.utils.translation import gettext as _

from tournaments.domain.standings.final_places import FinalPlaces
from tournaments.formatting import short_list
from tournaments.models import Event


def standings_notes(event: Event, stage_number: int, places: FinalPlaces | None) -> list[str]:
    stage = event.stages.get(number=stage_number)
    notes = [places.note] if places and places.note else []
    if stage.is_knock_out:
        notes.append(_("Those who came furthest rank highest."))
    if stage.has_groups and event.neutral_byes:
        notes.append(_("A free round in a group scores nothing. Groups are compared by their figures per game."))
    if stage.is_all_play_all and (
        leavers := [each.entry.name for each in stage.field.annulled().select_related("entry")]
    ):
        notes.append(_("Games against %(names)s are annulled, and count as a bye.") % {"names": short_list(leavers)})
    return notes
