import random
from collections import Counter

from referee.domain.conduct import spot_checks
from referee.models import SpotCheck
from tests.helpers import BY, enter

ROUND = "/api/v1/events/test-cup/rounds/1/"


def draw(api, count):
    return api.post(f"{ROUND}spot-checks/", {"count": count}, format="json")


def test_tables_that_still_play_go_first_and_none_is_drawn_twice(table, api):
    for each in table.round.tables.with_details()[:2]:
        enter(each, 8, 2)
    assert [[check["table"] for check in draw(api, count).json()] for count in (2, 5)] == [[3, 4], [1, 2]]
    assert (draw(api, 1).json()["code"], draw(api, 0).status_code) == ("all-drawn", 400)


def test_every_table_has_the_same_chance(table, monkeypatch):
    chance, drawn = random.Random(1), Counter()
    monkeypatch.setattr(spot_checks, "SystemRandom", lambda: chance)
    for _ in range(80):
        drawn[spot_checks.draw_spot_checks(table.round, BY, 1)[0].table.number] += 1
        SpotCheck.objects.all().delete()
    assert all(10 <= drawn[number] <= 30 for number in (1, 2, 3, 4))


def test_the_first_referee_who_checked_a_table_stays_on_record(table, api):
    assert api.post(f"{ROUND}tables/1/spot-check/").status_code == 404
    spot_checks.mark_checked(spot_checks.draw_spot_checks(table.round, BY, 4)[0], "Bert")
    for number in (1, 2):
        api.post(f"{ROUND}tables/{number}/spot-check/")
    assert [check["checked_by"] for check in api.get(f"{ROUND}spot-checks/").json()] == ["Bert", "Anna", "", ""]
