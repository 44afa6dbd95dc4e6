"""A “jr.” or “sr.” makes another person, however like the rest of the name is."""

import pytest

from tests.helpers import BY, make_event
from tests.tournaments.api import BASE, upload
from tournaments.domain.entries.entries import NewEntry, add_entry


@pytest.mark.parametrize(
    ("old", "new", "is_spelling"),
    [
        ("Jan de Vries", "Jan de Vries jr.", False),
        ("Jan de Vries sr.", "Jan de Vries jr.", False),
        ("Jan de Vreis jr.", "Jan de Vries Jr", True),
    ],
)
def test_a_son_who_is_typed_over_his_father_does_not_rename_him(event, api, old, new, is_spelling):
    father = add_entry(event, BY, NewEntry([old, "Els Bos"])).players[0]
    assert api.patch(f"{BASE}entries/9/", {"players": [new, "Els Bos"]}).json()["players"][0] == new
    assert (event.entries.get(number=9).players[0] == father) == is_spelling


def test_a_son_with_his_fathers_address_is_added_by_a_later_list(organiser, api):
    event = make_event(organiser, 0, preset="dog-qualifier")
    for name in ("Jan de Vries", "Jan de Vries jr."):
        assert upload(api, f"Naam;E-mail\n{name};vries@example.org").json()["added"] == 1
    assert event.entries.count() == 2
