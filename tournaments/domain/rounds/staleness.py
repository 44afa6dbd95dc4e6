"""What has happened to a draft since it was drawn."""

from collections.abc import Collection

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments.domain.entries.attendance import expected_entries
from tournaments.domain.entries.names import entry_names
from tournaments.formatting import short_list
from tournaments.models import Entry, Event, Round


def named(event: Event, numbers: Collection[int]) -> str:
    return short_list(f"{each.number} {each.name}" for each in entry_names(event, numbers).values())


def _seated(draft: Round) -> set[int]:
    return set(draft.placements.values_list("entry__number", flat=True))


def seated_but_gone(draft: Round) -> set[int]:
    """Those in the draft who have withdrawn, skip the round or are disqualified."""
    return _seated(draft) - set(expected_entries(draft.event, draft.number).values_list("number", flat=True))


def _unseen(event: Event) -> QuerySet[Entry]:
    """Those who have not checked in while others have, and who have not played yet either."""
    if not event.entries.exclude(checked_in_at=None).exists():
        return event.entries.none()
    return event.entries.filter(checked_in_at=None).exclude(placements__round__published_at__isnull=False)


def seated_but_not_checked_in(draft: Round) -> set[int]:
    """Those in the draft whom nobody has seen yet."""
    return _seated(draft) & set(_unseen(draft.event).values_list("number", flat=True))


def unseated(draft: Round) -> set[int]:
    """Those who would be in the round if it were drawn now, but are not in the draft."""
    event, stage = draft.event, draft.stage
    if stage.is_knock_out and stage.played_rounds.exclude(published_at=None).exists():
        return set()
    wanted = expected_entries(event, draft.number)
    if event.check_in:
        # At home nobody has checked in yet, and everybody needs a seat all the same.
        wanted = wanted.exclude(pk__in=_unseen(event)) if draft.drawn_ahead else wanted.exclude(checked_in_at=None)
    if stage.number > 1:
        wanted = wanted.filter(pk__in=stage.field.values("entry"))
    return set(wanted.values_list("number", flat=True)) - _seated(draft)


def missed_in(draft: Round) -> set[int]:
    """Those in the draft whom a draw would now leave out."""
    return seated_but_gone(draft) | (seated_but_not_checked_in(draft) if draft.event.check_in else set())


def is_stale(round_: Round) -> bool:
    """Whether it is a draft from before the latest result, entry or withdrawal.

    For one that was drawn ahead, it only matters who plays.
    """
    if round_.is_published:
        return False
    if round_.drawn_ahead:
        return bool(missed_in(round_) or unseated(round_))
    return round_.drawn_at_revision != round_.event.revision


def who_is_affected(draft: Round) -> list[str]:
    """Says, by name, whom the draft would leave without a seat or seat in vain."""
    found = (
        (_("No seat in this draft: %(entries)s."), unseated(draft)),
        (_("Seated, but not playing this round: %(entries)s."), seated_but_gone(draft)),
        (_("Seated, but not checked in: %(entries)s."), seated_but_not_checked_in(draft)),
    )
    return [sentence % {"entries": named(draft.event, numbers)} for sentence, numbers in found if numbers]


def why_it_is_gone(event: Event, number: int) -> str:
    """Says what became of a draft that no longer exists. Empty if that round was never drawn."""
    last = event.audit.filter(round_number=number, table_number=None).first()
    if last is None:
        return ""
    values = {"number": number, "who": last.who}
    if last.action != "Draft thrown away":
        return _("The draft of round %(number)s was thrown away, because the rounds or stages were changed.") % values
    if last.before:
        message = _("The draft of round %(number)s was thrown away, because number %(entry)s cancelled or was deleted.")
        return message % (values | last.before)
    return _("%(who)s has thrown away the draft of round %(number)s.") % values
