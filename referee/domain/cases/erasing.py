"""Takes a person's name out of calls, cases and rulings."""

from referee.models import AttachedPosition, Call, Case, Ruling
from tournaments.domain.entries.entries import entries_of
from tournaments.domain.players.erasing import name_eraser
from tournaments.models import Player


def erase_from_cases(player: Player) -> None:
    """Replaces the name, which the player must still have. Referees' signatures stay."""
    eraser, events = name_eraser(player), entries_of(player).values("event")
    eraser.erase_from(Call.objects.filter(table__round__event__in=events), "who", "note")
    eraser.erase_from(Case.objects.filter(event__in=events), "who", "description")
    eraser.erase_from(Ruling.objects.filter(case__event__in=events), "reason")
    eraser.erase_from(AttachedPosition.objects.filter(case__event__in=events), "question", "answer")
