"""A table's result follows from its reports and the rulings in force, and taking back says what it restores."""

import random
from dataclasses import asdict
from decimal import Decimal
from itertools import permutations

import pytest
from django.urls import reverse

from referee.domain.cases.decisions import decision, if_taken_back
from referee.domain.cases.table_result import result_in_force
from referee.domain.logs import logs
from tests.helpers import BY, enter, make_event, points, slip, start_round
from tests.referee.cases.tables import (
    MISCOUNT,
    OPENING,
    dispute,
    fresh,
    lines,
    log_whole_game,
    penalise,
    rule,
    score,
    seen,
)
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.results.results import remove_result


def take_back(ruling):
    """Gives what the take-back says, after checking that it was foretold in those words."""
    foretold = if_taken_back(fresh(ruling.case.table), ruling)
    told = decision(rule(ruling.case, "take-back", supersedes=ruling.number))
    assert told == f"Ruling {ruling.number} is taken back. {foretold}"
    return foretold


def set_result(table, *scores):
    return rule(dispute(table), "set-result", slip=slip(table, *scores))


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_with_several_cases_the_latest_ruling_in_force_decides_in_whatever_order_they_are_taken_back(table, order):
    enter(table, 8, 6)
    in_force = {place: set_result(table, place, 8) for place in range(3)}
    for place in order:
        take_back(in_force.pop(place))
        assert score(table) == ((max(in_force), 8) if in_force else (8, 6))
        assert result_in_force(fresh(table)) == fresh(table).result.as_slip


@pytest.mark.parametrize("seed", range(4))
def test_after_any_mix_of_desk_and_referee_the_last_word_that_stands_is_the_result(table, seed):
    chance = random.Random(seed)
    words = []  # who said it, and the score; the desk's removal of a result is a word without one
    for _step in range(25):
        result, scores = fresh(table).result, (8, chance.randrange(3))
        rulings = [word for word in words if word[0] != "desk"]
        act = chance.choice(["desk", "remove", "rule", "rule", "take back", "take back"])
        if act == "desk" and scores != score(table):
            enter(table, *scores, reason="Misread.", replaces=result and result.version)
            words.append(("desk", scores))
        elif act == "remove" and result:
            remove_result(table, BY, reason="Wrong table.", replaces=result.version)
            words.append(("desk", None))
        elif act == "rule":
            words.append((set_result(table, *scores), scores))
        elif act == "take back" and rulings:
            words.remove(word := chance.choice(rulings))
            take_back(word[0])
        assert score(table) == (words[-1][1] if words else None)


def test_taking_back_one_of_two_cases_with_the_same_result_leaves_the_other(table):
    enter(table, 8, 6)
    first, second = set_result(table, 2, 8), set_result(table, 2, 8)
    assert take_back(first) == "The result stays: Team 1: 2, Team 2: 8 (won inside the time)."
    assert take_back(second) == "The result goes back to: Team 1: 8, Team 2: 6 (won inside the time)."


def test_taking_back_one_of_two_forfeits_leaves_the_other(table):
    first, _second = rule(dispute(table), "forfeit", entry=1), rule(dispute(table), "forfeit", entry=2)
    assert fresh(table).result.as_slip.absent == (1, 2)
    take_back(first)
    assert fresh(table).result.as_slip.absent == (2,)


def test_a_result_that_the_desk_removed_does_not_come_back(table):
    enter(table, 8, 6)
    remove_result(table, BY, reason="Wrong table.", replaces=1)
    assert take_back(set_result(table, 2, 8)) == "The table is without a result."
    assert score(table) is None


def test_a_result_that_a_later_forfeit_builds_on_cannot_be_taken_back_alone(organiser):
    table = start_round(make_event(organiser, 4, "singles"), [[[1], [2], [3], [4]]]).tables.get()
    scores = set_result(table, 4, 3, 2, 1)
    rule(dispute(table), "forfeit", entry=4)
    with pytest.raises(Conflict, match="later forfeit"):
        take_back(scores)


def test_a_ruling_whose_result_was_changed_since_says_what_counts_now(signed_in, event, table):
    first = set_result(table, 2, 8)
    page = reverse("case", args=[event.slug, first.case_id])
    assert "changed since" not in signed_in.get(page).text
    set_result(table, 8, 3)
    assert "What counts now: Team 1: 8, Team 2: 3" in signed_in.get(page).text


def test_superseding_with_let_it_stand_only_takes_back_and_says_so(api, event, table, case):
    logged = log_whole_game(table)
    enter(table, *reversed(logged))
    rule(case, "adopt-log")
    body = {"kind": "stand", "supersedes": 1, "reason": "Wrong log.", "seen": asdict(seen(table))}
    given = api.post(f"/api/v1/events/{event.slug}/cases/{case.pk}/rulings/", body).json()
    assert given["kind"] == "stand"
    assert given["decision"].startswith("Ruling 1 is taken back. The result goes back to: Team 1")
    assert "stands as it is" not in given["decision"]
    assert (score(table), fresh(table).verification) == (logged[::-1], "mismatch")


def superseded_as_in_the_first_release(earlier, **fields):
    """It stored a “Let it stand”, and no word of what that undid."""
    later = earlier.case.rulings.create(number=earlier.number + 1, kind="stand", reason="A mistake.", who=BY, **fields)
    earlier.case.rulings.filter(pk=earlier.pk).update(superseded_by=later.number)
    return later


def test_a_stored_take_back_that_also_accepted_the_log_says_so_and_can_be_taken_back(signed_in, event, table, case):
    logs.upload_log(table, BY, MISCOUNT)
    stored = superseded_as_in_the_first_release(rule(case, "warn", entry=1), log_revision=1)
    logs.accept(table, BY, expected=1)
    assert decision(stored).endswith("The log is accepted.")
    page = reverse("case", args=[event.slug, case.pk])
    assert "rule=take-back&amp;ruling=2" in signed_in.get(page).text
    assert "The log is no longer accepted." in signed_in.get(page, {"rule": "take-back", "ruling": 2}).text
    take_back(stored)
    assert fresh(table).verification == "faults"


def test_a_stored_take_back_of_a_logged_penalty_makes_nothing_up_about_the_pawn(logged):
    stored = superseded_as_in_the_first_release(penalise(logged, "B"))
    assert decision(stored) == "Ruling 1 is taken back. The penalty no longer counts against Player 2a."


def test_a_log_stays_accepted_while_another_case_lets_it_stand(table):
    logs.upload_log(table, BY, MISCOUNT)
    first, second = rule(dispute(table), "stand"), rule(dispute(table), "stand")
    take_back(first)
    assert fresh(table).verification == "accepted"
    assert take_back(second) == "The log is no longer accepted."
    assert fresh(table).verification == "faults"


def test_taking_back_a_penalty_says_whether_the_pawn_is_put_back(logged):
    first, second = penalise(logged, "A"), penalise(logged, "B")
    assert take_back(second).endswith("Put the pawn back on B7.")
    assert take_back(first) == "The penalty no longer counts against Player 1a. Put the pawn back on A9."
    assert lines(logged) == OPENING.splitlines()
    played_on = penalise(logged, "A")
    logs.append_lines(logged, BY, ["A 3 A0-A3"], expected=None)
    assert "The pawn is not put back" in take_back(played_on)


def test_a_take_back_names_a_ruling_and_cannot_itself_be_taken_back(case):
    take_back(rule(case, "warn", entry=1))
    with pytest.raises(BadInput, match="which ruling"):
        rule(case, "take-back")
    with pytest.raises(BadInput, match="no ruling 2"):
        rule(case, "take-back", supersedes=2)


def test_the_page_and_the_api_say_beforehand_what_is_restored(signed_in, api, event, table, case):
    enter(table, 8, 6)
    rule(case, "deduct", entry=1, points=Decimal(2))
    restores = "The points go back to Team 1."
    file = api.get(f"/api/v1/events/{event.slug}/cases/{case.pk}/").json()
    assert file["taking_back"] == [{"ruling": 1, "restores": restores}]
    page = reverse("case", args=[event.slug, case.pk])
    assert "supersedes" not in signed_in.get(page, {"rule": "stand"}).context["form"].fields
    assert restores in signed_in.get(page, {"rule": "take-back", "ruling": 1}).text
    signed_in.post(f"{page}?rule=take-back&ruling=1", {"reason": "Too harsh.", **file["seen"]})
    assert points(event)[1] == 26
