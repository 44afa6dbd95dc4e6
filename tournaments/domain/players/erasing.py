"""Erases a person from the database, and orders the same for the copies that Keezen keeps."""

from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments import signals
from tournaments.domain.changes import assign, changing, reload
from tournaments.domain.entries.members import entries_of
from tournaments.domain.entries.names import tidy_name
from tournaments.domain.erasure.person import Person, PersonErasure
from tournaments.domain.erasure.stores import Database, EventRows
from tournaments.domain.errors import Conflict
from tournaments.domain.players.players import changing_players, listed_players
from tournaments.domain.registration.contact_details import is_over
from tournaments.entry_lists import name_key
from tournaments.models import Event, Organisation, Player, SignUp


def erase_player(player: Player, by: str) -> None:
    """Replaces the person's name everywhere, for good. Receivers of `before_erase` go first, and still see it."""
    with changing_players(player.organisation_id, player):
        signals.before_erase.send(Player, player=player)
        store, erasure = Database(), _erasure_of(player)
        person = Person(store, erasure)
        entries = list(entries_of(player))
        for event in Event.objects.filter(organisation=player.organisation_id).order_by("pk"):
            with changing(event, by) as change:
                for entry in entries:
                    if entry.event_id == event.pk:
                        change.log(gettext_noop("Player erased"), entry)
                rows = EventRows(store, *store.rows(Event, "id", [event.pk]))
                person.erase_from(rows)
                if rows.is_changed:
                    assign(event, {"erasures": event.erasures + 1})
                    change.show()
        person.erase_records()
        reload(player)
        signals.erased.send(Player, erasure=replace(erasure, names=person.names))


def _erasure_of(player: Player) -> PersonErasure:
    others = Player.objects.filter(organisation=player.organisation_id).exclude(pk=player.pk)
    # Somebody of that name who still waits for a coming event may be another person.
    waiting = SignUp.objects.filter(event__organisation=player.organisation_id, state__in=SignUp.WITHOUT_PLACE)
    return PersonErasure(
        player.organisation_id,
        uuids=player.uuids,
        names={player.name},
        living={uuid for other in others.filter(erased=False) for uuid in other.uuids},
        waiting={sign_up.pk for sign_up in waiting.select_related("event") if not is_over(sign_up.event)},
    )


def erase_name(organisation: Organisation, by: str, name: str) -> None:
    """Erases somebody who has no record any more, such as a player whose entry was cancelled."""
    name = tidy_name(name)
    with changing_players(organisation.pk):
        if any(name_key(player.name) == name_key(name) for player in listed_players(organisation)):
            raise Conflict(_("%(name)s is among your players. Open that player to erase the name.") % {"name": name})
        player = Player.objects.create(organisation=organisation, name=name)
        erase_player(player, by)
        player.delete()
