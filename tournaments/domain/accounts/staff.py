"""The volunteers of one event."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.domain.changes import changing, reload
from tournaments.domain.entries.names import tidy_name
from tournaments.domain.errors import BadInput, Conflict
from tournaments.entry_lists import name_key
from tournaments.models import Event, Staff
from tournaments.permissions import ALL_STAFF

MOST_STAFF = 200


def invite(event: Event, by: str, name: str, role: str) -> Staff:
    if role not in ALL_STAFF:
        raise BadInput(_("Staff are desk volunteers or referees."))
    name = tidy_name(name)
    with changing(event, by) as change:
        invited = list(event.staff.values_list("name", flat=True))
        # The audit trail tells people apart by name.
        if name_key(name) in map(name_key, invited):
            raise Conflict(_("%(name)s has been invited already.") % {"name": name}, "duplicate")
        if len(invited) >= MOST_STAFF:
            raise Conflict(_("An event has at most %(most)s staff.") % {"most": MOST_STAFF})
        staff = event.staff.create(name=name, role=role)
        change.log(gettext_noop("Staff invited"), after={"name": name, "role": role})
    return staff


def revoke(staff: Staff, by: str) -> None:
    """Withdraws an invitation. The link, the browsers that accepted it and the API token all stop at once."""
    with changing(staff.event, by) as change:
        reload(staff)
        change.log(gettext_noop("Invitation withdrawn"), before={"name": staff.name, "role": staff.role})
        staff.delete()
