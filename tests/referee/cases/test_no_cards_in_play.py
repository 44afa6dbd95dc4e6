"""While its game is on, a team reads nothing that helps to count cards."""

import pytest
from django.test import Client
from django.urls import reverse

from games import engine
from referee.domain.logs import logs
from referee.domain.logs.watching import feature_table
from referee.domain.recording.pocket import attach_answer, can_hand_play
from referee.domain.recording.recording import give_link
from tests.helpers import BY, enter
from tests.referee.cases.tables import dispute, rule
from tournaments.domain.events.settings import update_event

FOLDED, CORRECTED, PLAYED = "2 3 5 9 Q", "2 3 5 9 J", "A K start"


@pytest.fixture
def team_reads(event, table):
    """Gives all that team 1 can get about its table, after a dispute and a correction of a fold."""
    update_event(event, BY, public_replays=True)
    feature_table(table, BY, True)
    logs.upload_log(table, BY, f"{PLAYED}\nB fold {FOLDED}\n")
    rule(dispute(table, move=2), "correct-log", move=2, lines=f"B fold {CORRECTED}")
    position = engine.opening_position(table.rules)
    attach_answer(table, BY, position, can_hand_play(table.rules, position, "B", FOLDED.split()))
    code = event.entries.get(number=1).code
    pages = [
        reverse("team-page", args=[code]),
        reverse("api-team-cases", args=[code]),
        *(reverse(route, args=[code, 1, 1]) for route in ("team-dispute", "team-referee")),
        *(reverse(route, args=[event.slug, 1, 1]) for route in ("public-replay", "api-live", "api-replay")),
    ]
    opened = reverse("api-team-dispute", args=[code, 1, 1]), {"description": "What was that?", "move": 1}
    return lambda: Client().post(*opened, "application/json").text + "".join(Client().get(page).text for page in pages)


def test_no_card_is_quoted_until_the_result_counts(table, team_reads):
    during = team_reads()
    assert [cards for cards in (FOLDED, CORRECTED, PLAYED) if cards in during] == []
    assert "2. Player 2a" in during
    assert "Move 2 of the log is corrected." in during
    enter(table, 8, 2)
    after = team_reads()
    assert all(cards in after for cards in (FOLDED, CORRECTED, PLAYED))


def test_a_result_typed_for_a_table_that_is_still_being_recorded_shows_no_cards_either(table, team_reads):
    give_link(table, BY)
    enter(table, 8, 2)
    during = team_reads()
    assert [cards for cards in (FOLDED, CORRECTED, PLAYED) if cards in during] == []
    logs.append_lines(table, BY, ["time"], expected=None)
    assert CORRECTED in team_reads()
