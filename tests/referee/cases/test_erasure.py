from django.core import serializers

from referee.domain.cases.calls import call_referee
from referee.domain.cases.cases import attach_position, open_case
from referee.models import AttachedPosition, Call, Case, Ruling
from tests.helpers import BY, enter
from tests.referee.cases.tables import penalise, rule
from tournaments.domain.players.erasing import erase_player
from tournaments.models import Player


def test_erasing_a_person_keeps_the_cases_without_the_name(table):
    call_referee(table, "1 Player 1a & Player 1b", "Player 1a feels ill")
    case = open_case(table, "1 Player 1a & Player 1b", "player 1a named a card")
    attach_position(case, BY, "A: A3", "Did Player 1a talk?", "Player 1a loses A3.")
    penalise(table, "A", effect="own", reason="Player 1a admits it.", case=case)

    erase_player(Player.objects.get(name="Player 1a"), BY)

    rows = [model.objects.get() for model in (Call, Case, Ruling, AttachedPosition)]
    assert "player 1a" not in serializers.serialize("json", rows).lower()
    assert (rows[1].who, rows[2].reason) == ("1 … & Player 1b", "… admits it.")


def test_cases_go_with_their_event(event, logged, case):
    enter(logged, 8, 6)
    rule(case, "forfeit", entry=1)
    rule(case, "disqualify", entry=1)
    penalise(logged, "A")
    event.delete()
    assert (Case.objects.count(), Ruling.objects.count()) == (0, 0)
