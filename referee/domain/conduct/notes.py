"""Noting an offence against the rules of conduct without a case, and the sanction for a repeat."""

from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from referee.domain.cases.cases import create_case
from referee.domain.cases.evidence import Evidence
from referee.domain.cases.rulings import Order, give_ruling
from referee.models import Case, ConductNote
from tournaments import limits
from tournaments.domain.changes import Change, assign, changing, reload
from tournaments.domain.errors import BadInput, Conflict, changed_meanwhile
from tournaments.domain.events.sanctions import sanction_for
from tournaments.domain.news import Topic
from tournaments.domain.results.results import reload_published
from tournaments.models import Event, Table
from tournaments.models.json_types import Sanction

Offence = ConductNote.Offence

# For this long, the same offence by the same player is a second tap or a second referee.
SAME_OFFENCE = timedelta(seconds=30)
MOST_NOTES_A_TABLE = 50


@dataclass(frozen=True)
class Noted:
    """A note with the player's `earlier` ones in this event. `proposal` is None once it has had a sanction."""

    note: ConductNote
    earlier: list[ConductNote]
    proposal: Sanction | None

    @property
    def count(self) -> int:
        return len(self.earlier) + 1


def notes_of(event: Event, entry: int | None = None) -> list[Noted]:
    """All of the event's notes, or those of the entry with this id. The latest comes first."""
    notes = event.conduct_notes.select_related("table__round", "entry", "player", "case")
    by_entry: dict[int, list[ConductNote]] = {}
    found = []
    for note in notes.filter(entry=entry) if entry else notes:
        of_entry = by_entry.setdefault(note.entry_id, [])
        earlier = [each for each in of_entry if each.is_about(note.place, note.player_id)]
        found.append(Noted(note, earlier, None if note.case else sanction_for(event, len(earlier) + 1)))
        of_entry.append(note)
    return found[::-1]


def with_record(note: ConductNote) -> Noted:
    for noted in notes_of(note.event, note.entry_id):
        if noted.note == note:
            return noted
    raise changed_meanwhile()


def note_offence(
    table: Table, by: str, entry: int, player: int, offence: str, house_rule: str = ""
) -> tuple[Noted, bool]:
    """Notes it against `player`, a place in the entry of that number. Says too whether the note is new."""
    with changing(table.round.event, by) as change:
        reload_published(table)
        change.refuse_if_finished()
        _check_offence(change.event, offence, house_rule)
        person = Evidence(table).person(entry, player)
        facts = {"entry": person.entry, "place": person.place, "offence": offence, "house_rule": house_rule}
        if repeated := table.conduct_notes.filter(at__gt=timezone.now() - SAME_OFFENCE, **facts).first():
            return with_record(repeated), False
        if table.conduct_notes.count() >= MOST_NOTES_A_TABLE:
            raise Conflict(_("A table has at most %(most)s notes.") % {"most": MOST_NOTES_A_TABLE}, "too-many")
        note = change.event.conduct_notes.create(table=table, player=person.known_player, who=by, **facts)
        change.log(gettext_noop("Offence noted"), table, after=_audited(note), is_public=False, topic=Topic.STAFF)
        return with_record(note), True


def _check_offence(event: Event, offence: str, house_rule: str) -> None:
    if offence not in Offence.values:
        raise BadInput(_("Choose an offence from: %(offences)s.") % {"offences": ", ".join(Offence.values)})
    if offence != Offence.HOUSE_RULE and house_rule:
        raise BadInput(_("A house rule goes only with the offence “house-rule”."))
    if offence == Offence.HOUSE_RULE and house_rule not in event.house_rule_list:
        raise BadInput(_("That is not one of this event's house rules."))


def _audited(note: ConductNote) -> dict[str, str]:
    return {"player": note.name, "offence": note.house_rule or note.offence}


def remove_note(note: ConductNote, by: str) -> None:
    """Removes a note that was made by mistake. The audit trail keeps it."""
    with changing(note.event, by) as change:
        _reload(change, note)
        if note.case and any(ruling.can_be_taken_back for ruling in note.case.rulings.all()):
            message = _("This note has a sanction. Take that back first, in case %(number)s.")
            raise Conflict(message % {"number": note.case.number}, "has-sanction")
        change.log(gettext_noop("Note removed"), note.table, before=_audited(note), is_public=False, topic=Topic.STAFF)
        note.delete()


def give_sanction(note: ConductNote, by: str, kind: str, points: Decimal | None = None) -> Case:
    """Gives the proposed sanction as a ruling, in a case of its own. A note that has one keeps it, and gets no other.

    `kind` and `points` are the proposal as the referee saw it. Raises Conflict with the code `stale` if it differs now.
    """
    with changing(note.event, by) as change:
        _reload(change, note)
        if note.case:
            return note.case
        noted = with_record(note)
        step = noted.proposal
        if step is None or (step["kind"], Decimal(str(step.get("points", 0)))) != (kind, points or 0):
            raise Conflict(_("That is not the sanction that is proposed now. Look again, then decide."), "stale")
        table = note.table
        reload_published(table)
        reason = _("Offence %(count)s by %(name)s in this event. %(offence)s")
        reason %= {"count": noted.count, "name": note.name, "offence": note}
        case = create_case(change, table, Case.Kind.CONDUCT)
        order = Order(kind, reason[: limits.TEXT_LENGTH], entry=note.entry.number, player=note.place, points=points)
        give_ruling(case, by, order, Evidence(table).seen)
        assign(note, {"case": case})
    return case


def _reload(change: Change, note: ConductNote) -> None:
    reload(note)
    change.refuse_if_finished()
