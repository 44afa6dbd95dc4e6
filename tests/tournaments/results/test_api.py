import pytest

from tests.helpers import FOUR_TABLES, start_round
from tests.tournaments.api import RESULT


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        ({"ended": "won", "pawns": {"1": 8, "2": 8}}, "Not every side"),
        ({"ended": "won", "pawns": {"1": 9, "2": 0}}, "9 pawns"),
        ({"ended": "won", "pawns": {"1": 7, "2": 5}}, "nobody won"),
        ({"ended": "time", "pawns": {"1": 8, "2": 5}}, "did not end on time"),
        ({"ended": "won", "pawns": {"1": 8, "3": 5}}, "not a side"),
        ({"points": {"1": 8, "2": 5}}, "pawns home"),
        ([8, 6], "JSON object"),
    ],
)
def test_an_impossible_slip_is_400_with_its_reason(api, event, slip, cause):
    start_round(event, FOUR_TABLES)
    answer = api.put(RESULT, slip)
    assert answer.status_code == 400
    assert cause in answer.json()["detail"]
