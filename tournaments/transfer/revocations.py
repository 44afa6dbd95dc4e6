"""Keeps an event's links revoked, and its contact details and photos erased, when an older version of it is loaded."""

from collections.abc import Iterator
from uuid import UUID

from django.apps import apps
from django.utils.translation import gettext as _

from tournaments import signals
from tournaments.codes import new_code, new_secret
from tournaments.domain.changes import Change, assign
from tournaments.domain.erasure.contacts import CONTACTS_ERASED, ContactsErasure
from tournaments.domain.erasure.photos import ALL_PHOTOS_ERASED, PHOTO_ERASED, erase_everywhere
from tournaments.domain.erasure.stores import Database
from tournaments.domain.results.results import withdraw_reports
from tournaments.formatting import short_list
from tournaments.models import AuditEntry, Entry, Event, Report

STAFF_WITHDRAWN = "Invitation withdrawn"
LINK_REPLACED = "Private link replaced"
RECORDER_REPLACED = "Recorder's link replaced"


class Revocations:
    """What was revoked in an event, by its audit trail, and the links that work now. Read it before loading."""

    def __init__(self, event: Event) -> None:
        actions = (STAFF_WITHDRAWN, LINK_REPLACED, RECORDER_REPLACED, CONTACTS_ERASED, PHOTO_ERASED, ALL_PHOTOS_ERASED)
        self.acts = list(event.audit.filter(action__in=actions).order_by("pk"))
        self.staff_secrets = set(event.staff.values_list("secret", flat=True))
        replaced = event.entries.filter(number__in=[act.entry_number for act in self.acts])
        self.entries = {entry.number: (_identity(entry), entry.code) for entry in replaced}
        self.sign_up_secrets = dict(event.sign_ups.filter(entry__in=replaced).values_list("at", "secret"))
        recorders = apps.get_model("referee.RecorderLink").objects.filter(table__round__event=event)
        self.recorder_codes = dict(recorders.filter(for_players=False).values_list("table__code", "code"))

    def repeat_in(self, change: Change) -> Iterator[str]:
        """Does again what the loaded event knows nothing of, and gives a sentence for each kind of thing."""
        event = change.event
        known = set(event.audit.filter(action__in={act.action for act in self.acts}).values_list("at", "action"))
        missing = [act for act in self.acts if (act.at, act.action) not in known]
        by_action: dict[str, list[AuditEntry]] = {}
        for act in missing:
            by_action.setdefault(act.action, []).append(act)
            # In the loaded audit trail too, so that it also holds against the next file.
            act.pk, act.event = None, event
        AuditEntry.objects.bulk_create(missing)

        if names := self._withdraw_staff(event, by_action.get(STAFF_WITHDRAWN, [])):
            yield _("These volunteers' links were withdrawn, and stay so: %(names)s.") % {"names": short_list(names)}
        links = self._replace_links(change, by_action.get(LINK_REPLACED, []))
        if links := links + self._replace_recorders(change, by_action.get(RECORDER_REPLACED, [])):
            yield _("These links were replaced, and the old ones stay dead: %(links)s.") % {"links": short_list(links)}
        if CONTACTS_ERASED in by_action:
            erasure = ContactsErasure(event.organisation_id, event.uuid)
            erasure.apply(Database())
            signals.erased.send(Event, erasure=erasure)
            yield _("The contact details were erased, and have been erased again.")
        if photos := _erased_photos(event, missing):
            erase_everywhere(event, photos)
            yield _("Photos that were erased have been erased again: %(count)s.") % {"count": len(photos)}

    def _withdraw_staff(self, event: Event, acts: list[AuditEntry]) -> list[str]:
        withdrawn = [act.before.get("name") for act in acts if isinstance(act.before, dict)]
        revived = event.staff.filter(name__in=withdrawn).exclude(secret__in=self.staff_secrets)
        names = [staff.name for staff in revived]
        revived.delete()
        return names

    def _replace_links(self, change: Change, acts: list[AuditEntry]) -> list[object]:
        entries = list(change.event.entries.filter(number__in=[act.entry_number for act in acts]))
        for entry in entries:
            identity, code = self.entries.get(entry.number, (set(), ""))
            assign(entry, {"code": code if identity & _identity(entry) else new_code()})
            for sign_up in entry.sign_ups.all():
                assign(sign_up, {"secret": self.sign_up_secrets.get(sign_up.at) or new_secret(), "form_key": ""})
            signals.link_replaced.send(Entry, change=change, entry=entry)
        return list(entries)

    def _replace_recorders(self, change: Change, acts: list[AuditEntry]) -> list[object]:
        tables = {(act.round_number, act.table_number) for act in acts}
        links = apps.get_model("referee.RecorderLink").objects.filter(table__round__event=change.event)
        replaced = [
            link
            for link in links.filter(for_players=False).select_related("table__round")
            if (link.table.round.number, link.table.number) in tables
        ]
        for link in replaced:
            assign(link, {"code": self.recorder_codes.get(link.table.code) or new_code()})
            links.filter(table=link.table, for_players=True).delete()
            from_log = [report for report in link.table.open_reports if report.source == Report.Source.LOG]
            withdraw_reports(change, link.table, from_log)
        return replaced


def _erased_photos(event: Event, acts: list[AuditEntry]) -> set[UUID]:
    """The event's photos that these acts erased: by name, or with all that there were at the time."""
    named = [act.before.get("photo") for act in acts if act.action == PHOTO_ERASED and isinstance(act.before, dict)]
    sweeps = [act.at for act in acts if act.action == ALL_PHOTOS_ERASED]
    return {
        photo.uuid for photo in event.photos.all() if photo.uuid.hex in named or any(photo.at <= at for at in sweeps)
    }


def _identity(entry: Entry) -> set[object]:
    """Two versions may have given one number to different entries. They are the same if any of this is."""
    return {entry.name, *(player.uuid for player in entry.players)}
