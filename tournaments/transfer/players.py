"""Matches the players of an event's file with the organisation's, and keeps merges, corrections and erasures."""

import datetime
from collections.abc import Iterable, Iterator
from uuid import UUID

from django.db.models import Q
from django.utils.translation import gettext as _

from tournaments.domain.changes import assign, changing
from tournaments.domain.entries.line_up import are_alike
from tournaments.domain.entries.members import entries_of, players_of
from tournaments.domain.entries.renaming import RENAMED, correct_spelling, follow_player_name
from tournaments.domain.players.erasing import erase_player
from tournaments.domain.players.merging import MERGED
from tournaments.formatting import short_list
from tournaments.models import AuditEntry, Event, Member, Organisation, Player
from tournaments.transfer.rows import Rows

LONG_AGO = datetime.datetime.min.replace(tzinfo=datetime.UTC)


class Arrivals:
    """The players of a file. Make it before `present` is emptied, `save` them, and `settle` them once all is loaded."""

    def __init__(self, organisation: Organisation, present: Event | None, rows: Rows) -> None:
        self.organisation = organisation
        self.in_file: list[Player] = rows[Player]
        players = list(organisation.players.all())
        self.by_uuid = {uuid: player for player in players for uuid in player.uuids}
        self.by_uuid |= {player.uuid: player for player in players}
        self.known = self._match(_merged_in(present) if present else {})

        in_organisation = Q(entry__event__organisation=organisation)
        self.elsewhere = players_of(in_organisation & ~Q(entry__event=present) if present else in_organisation)
        self.named_here = _when_named(AuditEntry.objects.filter(event__organisation=organisation, action=RENAMED))
        self.named_there = _when_named(each for each in rows[AuditEntry] if each.action == RENAMED)

    def _match(self, merged_by_name: dict[str, Player]) -> dict[int, Player]:
        """The organisation's record for each key of the file that has one. No two players get the same record."""
        known = {
            player.pk: here
            for player in self.in_file
            if (here := self.by_uuid.get(player.uuid)) and here.uuid == player.uuid
        }
        taken = set(known.values())
        for player in self.in_file:
            if player.pk not in known:
                records = [*self._records_of(player), merged_by_name.get(player.name)]
                if here := next((each for each in records if each and each not in taken), None):
                    known[player.pk] = here
                    taken.add(here)
        return known

    def _records_of(self, player: Player) -> list[Player]:
        uuids: list[UUID] = [player.uuid, *map(UUID, player.merged_uuids)]
        return list(dict.fromkeys(self.by_uuid[uuid] for uuid in uuids if uuid in self.by_uuid))

    def save(self) -> dict[int, int]:
        """Adds the new players, and gives the key here for each key in the file."""
        new = {
            player.pk: Player(
                organisation=self.organisation,
                uuid=player.uuid,
                name=player.name,
                erased=player.erased,
                merged_uuids=player.merged_uuids,
            )
            for player in self.in_file
            if player.pk not in self.known
        }
        Player.objects.bulk_create(new.values(), 500)
        self.saved = self.known | new
        return {key: player.pk for key, player in self.saved.items()}

    def settle(self, event: Event, by: str) -> Iterator[str]:
        """Gives each player one name everywhere, and a sentence for each kind of difference that there was."""
        found: dict[str, list[str]] = {}
        for player in self.in_file:
            here = self.saved[player.pk]
            if player.pk in self.known and (outcome := self._settle(event, by, player, here)):
                found.setdefault(outcome[0], []).append(outcome[1])
            for other in self._records_of(player):
                if other != here and not other.erased:
                    sentence = _("Merged on one computer, but still two players here. See Players: %(names)s.")
                    found.setdefault(sentence, []).append(f"{here} / {other}")
        return (sentence % {"names": short_list(names)} for sentence, names in found.items())

    def _settle(self, event: Event, by: str, player: Player, here: Player) -> tuple[str, str] | None:
        is_elsewhere, change = here.pk in self.elsewhere, f"{player.name} → {here.name}"
        if here.erased:
            if player.erased:
                return None
            # Erasing goes by the name, so the record has the file's for a moment.
            assign(here, {"name": player.name, "erased": False})
            erase_player(here, by)
            entries = short_list(entries_of(here).filter(event=event))
            return _("A player who was erased here has been erased again, in: %(names)s."), entries
        if player.erased:
            if not is_elsewhere:
                erase_player(here, by)
                return None
            follow_player_name(here)
            return _("Erased in the file, but in other events here. Erase them under Players: %(names)s."), here.name
        if player.uuid != here.uuid and here.uuid not in player.uuids:
            _keep_name(event, by, MERGED, player, here)
            return _("Merged here, and still one player: %(names)s."), change
        if player.name == here.name:
            return None
        there, ours = self.named_there.get(player.name, LONG_AGO), self.named_here.get(here.name, LONG_AGO)
        # The first release also called it a correction when another person was typed over a player.
        if (there > ours and are_alike(here.name, player.name)) if is_elsewhere else there >= ours:
            change = f"{here.name} → {player.name}"
            correct_spelling(here, by, player.name)
            return _("Corrected in the file, and now in every event: %(names)s."), change
        _keep_name(event, by, RENAMED, player, here)
        return _("These players keep the name that they have here: %(names)s."), change


def _keep_name(event: Event, by: str, action: str, player: Player, here: Player) -> None:
    """The audit trail must show the file's spelling, or erasing would not know it."""
    with changing(event, by) as change:
        for entry in entries_of(here).filter(event=event):
            change.log(action, entry, before={"name": player.name}, after={"name": here.name})
    follow_player_name(here)


def _name_in(value: object) -> str:
    return str(value.get("name")) if isinstance(value, dict) else ""


def _when_named(changes: Iterable[AuditEntry]) -> dict[str, datetime.datetime]:
    """When a player was last given each name."""
    return {_name_in(each.after): each.at for each in sorted(changes, key=lambda each: each.at)}


def _merged_in(event: Event) -> dict[str, Player]:
    """The players into whom others were merged, by those others' names. The first release kept no uuids of them."""
    members = Member.objects.filter(entry__event=event).select_related("entry", "player")
    players = {(member.entry.number, member.player.name): member.player for member in members}
    return {
        _name_in(each.before): player
        for each in event.audit.filter(action=MERGED)
        if (player := players.get((each.entry_number or 0, _name_in(each.after))))
    }
