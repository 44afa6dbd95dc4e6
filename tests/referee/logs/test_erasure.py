from games.seating import Seating
from referee.domain.logs import logs
from tests.helpers import BY
from tests.referee.logs.games import MISCOUNT, upload
from tournaments.domain.players.erasing import erase_player
from tournaments.models import Player


def test_a_name_is_erased_from_every_revision_and_nothing_else_changes(event, table):
    Player.objects.filter(name="Player 1a").update(name="Geertruida van Dam")
    logs.start_log(table, BY)
    upload(table, '[a “Truus”]\n[B "Player 2a"]\n[Note "for geertruida van dam"]\n' + MISCOUNT)
    logs.correct_log(
        table,
        BY,
        '[C "Geertruida"]\n[B "Player 2a"]\nA K start # Geertruida  van Dam again',
        expected=2,
        reason="Geertruida van Dam asked",
    )
    elsewhere = table.round.tables.get(number=2)
    upload(elsewhere, '[A "Geertruida van Dam"]\n[B "Truus"]\nA K start')
    before = logs.find_log(table)
    numbered = [list(before.game(number).numbered()) for number in (1, 2, 3)]

    erase_player(Player.objects.get(name="Geertruida van Dam"), BY)

    log = logs.find_log(table)
    stored = f"{log.text} {list(log.revisions.values())}".lower()
    assert "geertruida" not in stored
    assert "truus" not in stored
    assert [list(log.game(number).numbered()) for number in (1, 2, 3)] == numbered
    assert Seating.of(log.game(1)).names == {"B": "Player 2a", "C": "Player 1b", "D": "Player 2b"}
    assert Seating.of(log.game()).names == {"B": "Player 2a"}
    assert Seating.of(logs.find_log(elsewhere).game()).names == {"B": "Truus"}
