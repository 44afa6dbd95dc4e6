"""A village evening must not get harder: its way from the start page to the first draw is counted."""

import pytest

from tests.tournaments.clubs.sheets import SHEET, imported
from tests.whole_days.first_draw import by_hand, with_a_list

# Steps and visible fields, as the same walks count them in the first release.
MOST = {with_a_list: (11, 14), by_hand: (20, 14)}


@pytest.mark.parametrize(("walk", "has_members"), [(with_a_list, False), (by_hand, True)])
def test_no_more_steps_or_fields_than_in_the_first_release(visit, organiser, walk, has_members):
    if has_members:
        imported(organiser, SHEET)
    steps, fields = walk(visit("/", account=organiser))
    most_steps, most_fields = MOST[walk]
    assert len(steps) <= most_steps, steps
    assert 0 < len(fields) <= most_fields, fields
