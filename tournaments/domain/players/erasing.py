"""Erases a person: the games stay, without the name."""

import re
from collections.abc import Collection
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments import limits, signals
from tournaments.domain.changes import assign, changing
from tournaments.domain.entries.entries import CONTACT_FIELDS, RENAMED, entries_of, follow_player_name
from tournaments.domain.players.merging import MERGED
from tournaments.domain.players.players import changing_players
from tournaments.models import Adjustment, AuditEntry, Entry, Event, Player, Report

AUDIT_TEXTS = ("who", "before", "after", "reason")


class NameEraser:
    """Replaces whole names in texts and in JSON. Erasing "Jan" spares a "Jan Smit" who is among `others`."""

    def __init__(self, names: Collection[str], others: Collection[str], replacement: str) -> None:
        self.replacement = replacement
        self.names = {name.lower() for name in names}
        longer = {other.lower() for other in others if any(name in other.lower() for name in self.names)}
        choices = sorted(self.names | longer, key=len, reverse=True)
        self.pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, choices))})(?!\w)", re.IGNORECASE)
        self.spared = longer - self.names

    def erased(self, value: Any) -> Any:
        if isinstance(value, str):
            return self.pattern.sub(self._replace, value)
        if isinstance(value, list):
            return [self.erased(each) for each in value]
        if isinstance(value, dict):
            # How a game ended is a code, even if somebody is called Won.
            return {key: each if key == "ended" else self.erased(each) for key, each in value.items()}
        return value

    def _replace(self, found: re.Match[str]) -> str:
        return found[0] if found[0].lower() in self.spared else self.replacement

    def erase_from(self, rows: QuerySet[Any], *fields: str) -> None:
        for pk, *values in list(rows.values_list("pk", *fields)):
            erased = {field: self.erased(value) for field, value in zip(fields, values, strict=True)}
            if list(erased.values()) != values:
                changed = {field: value for field, value in erased.items() if value is not None}
                rows.model._default_manager.filter(pk=pk).update(**changed)


def erase_player(player: Player, by: str) -> None:
    """Replaces the person's name everywhere, for good. Receivers of `before_erase` go first, and still see it."""
    with changing_players(player.organisation_id, player):
        signals.before_erase.send(Player, player=player)
        entries = list(entries_of(player))
        eraser = name_eraser(player)
        namesakes = [other for other in _others(player) if other.name.lower() in eraser.names]
        theirs = [entry for other in namesakes for entry in entries_of(other) if entry not in entries]

        assign(player, {"name": eraser.replacement, "erased": True})
        follow_player_name(player)
        for entry in entries:
            with changing(entry.event, by) as change:
                _erase_from_entry(entry, player, eraser)
                _erase_from_event(entry.event, eraser, theirs)
                change.log(gettext_noop("Player erased"), entry)
        # An entry that was deleted, or a substitute who was taken off, left the name in an event's audit trail.
        elsewhere = AuditEntry.objects.filter(event__organisation=player.organisation_id, entry_number__isnull=False)
        eraser.erase_from(elsewhere.exclude(_about(theirs)), "before", "after", "reason")


def name_eraser(player: Player) -> NameEraser:
    """An eraser for every name that this player has had. Receivers of `before_erase` clean their texts with it."""
    return NameEraser(_known_names(player), list(_others(player).values_list("name", flat=True)), _("Anonymous"))


def _others(player: Player) -> QuerySet[Player]:
    return Player.objects.filter(organisation=player.organisation_id).exclude(pk=player.pk)


def _known_names(player: Player) -> set[str]:
    """The name, and those that the audit trail shows for this player before a correction or a merge."""
    names = {player.name}
    changes = AuditEntry.objects.filter(_about(list(entries_of(player))), action__in=[RENAMED, MERGED])
    for before, after in changes.order_by("-pk").values_list("before", "after"):
        if before and after and after["name"] in names:
            names.add(before["name"])
    return names


def _about(entries: list[Entry]) -> Exists:
    """Whether an audit entry concerns one of these."""
    among = Entry.objects.filter(pk__in=[entry.pk for entry in entries])
    return Exists(among.filter(event=OuterRef("event"), number=OuterRef("entry_number")))


def _erase_from_entry(entry: Entry, player: Player, eraser: NameEraser) -> None:
    """A substitute's erasure leaves the team's contact details: they are somebody else's."""
    entry.refresh_from_db(fields=["name", "keep_apart", *CONTACT_FIELDS])
    values = {"keep_apart": eraser.erased(entry.keep_apart)[: limits.NAME_LENGTH]}
    if entry.has_own_name:
        values["name"] = eraser.erased(entry.name)[: limits.NAME_LENGTH]
    if player in entry.players:
        values |= dict.fromkeys(CONTACT_FIELDS, "")
    assign(entry, values)


def _erase_from_event(event: Event, eraser: NameEraser, of_namesakes: list[Entry]) -> None:
    eraser.erase_from(event.audit.exclude(_about(of_namesakes)), *AUDIT_TEXTS)
    reports = Report.objects.filter(table__round__event=event).exclude(entry__in=of_namesakes)
    eraser.erase_from(reports, "who", "confirmed_by", "reason")
    eraser.erase_from(Adjustment.objects.filter(entry__event=event).exclude(entry__in=of_namesakes), "reason")
    for announcement in event.announcements.all():
        room = announcement._meta.get_field("text").max_length
        assign(announcement, {"text": eraser.erased(announcement.text)[:room]})
