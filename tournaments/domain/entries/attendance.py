"""Who takes part in which round: withdrawals, skipped rounds and substitutes."""

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments import limits, signals
from tournaments.domain.changes import assign, changing, reload
from tournaments.domain.entries.members import as_player, forget_unused_players
from tournaments.domain.errors import BadInput, Conflict
from tournaments.entry_lists import name_key
from tournaments.models import Adjustment, Entry, Event, Player, Substitution


def expected_entries(event: Event, round_number: int) -> QuerySet[Entry]:
    """Those who should play that round, checked in or not."""
    disqualified = Adjustment.objects.filter(entry__event=event, disqualifies=True, revoked_at=None)
    staying = event.entries.filter(withdrawn_at=None).exclude(pk__in=disqualified.values("entry"))
    return staying.exclude(absences__round_number=round_number)


def set_withdrawn(entry: Entry, by: str, withdrawn: bool = True, reason: str = "", *, overbook: bool = True) -> None:
    """Withdraws an entry, or undoes that.

    It keeps its points and wins no prize. A table at which it already sits stays, and takes a no-show.
    Unless `overbook`, undoing raises the Conflict `full` if all places are taken.
    """
    with changing(entry.event, by) as change:
        reload(entry)
        if withdrawn == (entry.withdrawn_at is not None):
            return
        change.refuse_if_finished()
        if not withdrawn and not overbook and change.event.places_left == 0:
            message = _("All %(capacity)s places are taken. With %(entry)s, the event is overbooked.")
            raise Conflict(message % {"capacity": change.event.capacity, "entry": entry.name}, "full")
        assign(entry, {"withdrawn_at": timezone.now() if withdrawn else None})
        action = gettext_noop("Entry withdrawn") if withdrawn else gettext_noop("Withdrawal undone")
        change.log(action, entry, reason=reason)
        signals.withdrawal_changed.send(Entry, entry=entry)
        change.recount()


def set_skipping(entry: Entry, by: str, round_number: int, skipping: bool = True) -> None:
    """Leaves an entry out of one round that is not published yet, or undoes that."""
    if not 1 <= round_number <= limits.ROUNDS:
        raise BadInput(_("There is no round %(number)s.") % {"number": round_number})
    with changing(entry.event, by) as change:
        reload(entry)
        change.refuse_if_finished()
        absence = entry.absences.filter(round_number=round_number)
        if absence.exists() == skipping:
            return
        if entry.event.rounds.filter(number=round_number, published_at__isnull=False).exists():
            message = _("Round %(number)s is already published. Enter a no-show, or take the round back.")
            raise Conflict(message % {"number": round_number})
        if skipping:
            signals.round_named.send(Event, event=change.event, number=round_number)
            entry.absences.create(round_number=round_number)
        else:
            absence.delete()
        action = gettext_noop("Skips a round") if skipping else gettext_noop("Plays the round after all")
        change.log(action, entry, after={"round": round_number})
        change.recount()


def substitute(
    entry: Entry, by: str, position: int, player: str | Player, first_round: int, last_round: int | None = None
) -> Substitution:
    """Lets somebody play in a member's place.

    `position` counts the entry's players from 0. Without `last_round` it lasts to the end.
    """
    if not 1 <= first_round <= (last_round or first_round) <= limits.ROUNDS:
        raise BadInput(_("The last round cannot come before the first."))
    with changing(entry.event, by) as change:
        reload(entry)
        change.refuse_if_finished()
        member = entry.members.filter(position=position).first()
        if member is None:
            raise BadInput(_("Say which player is replaced."))
        signals.round_named.send(Event, event=change.event, number=last_round or first_round)
        stand_in = _as_known_in(entry, as_player(entry.event, player))
        stand_in.save()
        substitution = member.substitutions.create(player=stand_in, first_round=first_round, last_round=last_round)
        _refuse_if_seated_twice(entry, substitution)
        after = {"player": stand_in.name, "first_round": first_round, "last_round": last_round}
        change.log(gettext_noop("Substitute"), entry, before={"player": member.player.name}, after=after)
    return substitution


def _as_known_in(entry: Entry, stand_in: Player) -> Player:
    """A player who comes back, or somebody who stands in for this entry again, is the same person."""
    people = [*entry.players, *(each.player for each in entry.substitutions)]
    same = (each for each in people if not each.erased and name_key(each.name) == name_key(stand_in.name))
    return stand_in if stand_in.pk else next(same, stand_in)


def _refuse_if_seated_twice(entry: Entry, substitution: Substitution) -> None:
    for partner in entry.members.exclude(pk=substitution.member_id).prefetch_related("substitutions__player"):
        rounds = range(substitution.first_round, (substitution.last_round or limits.ROUNDS) + 1)
        if any(partner.player_in(number) == substitution.player for number in rounds):
            raise BadInput(_("%(name)s already plays in this event.") % {"name": substitution.player.name})


def cancel_substitution(substitution: Substitution, by: str) -> None:
    entry = substitution.member.entry
    with changing(entry.event, by) as change:
        reload(substitution)
        change.log(gettext_noop("Substitute removed"), entry, before={"player": substitution.player.name})
        substitution.delete()
        forget_unused_players([substitution.player_id])
