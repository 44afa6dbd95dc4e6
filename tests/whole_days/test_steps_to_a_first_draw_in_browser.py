"""A village evening must not get harder: its way from the start page to the first draw is counted."""

import pytest

from tests.tournaments.clubs.sheets import SHEET, imported
from tests.whole_days.first_draw import by_hand, with_a_list

# Steps and visible fields, as the same walks count them in the first release.
MOST = {with_a_list: (0, 0), by_hand: (0, 0)}


@pytest.mark.parametrize("has_members", [False, True])
@pytest.mark.parametrize("walk", MOST)
def test_no_more_steps_or_fields_than_in_the_first_release(visit, organiser, walk, has_members):
    if has_members:
        imported(organiser, SHEET)
    steps, fields = walk(visit("/", account=organiser))
    most_steps, most_fields = MOST[walk]
    assert len(steps) <= most_steps, steps
    assert 0 < len(fields) <= most_fields, fields
