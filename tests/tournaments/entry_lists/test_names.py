"""All names are made up."""

import pytest

from tournaments.entry_lists import likely_matches, name_key

KNOWN = ["Jan de Vries", "Piet de Vries", "Anneke Mulder-de Groot", "K. van der Meer", "Ans", "Zoë Müller"]


@pytest.mark.parametrize(
    ("one", "other"),
    [("  Zoë   MÜLLER", "zoe muller"), ("van ’t Hof", "Van 't Hof"), ("Søren Groß", "Soren Gross"), ("Ĳda", "IJda")],
)
def test_case_accents_and_spacing_do_not_make_another_name(one, other):
    assert name_key(one) == name_key(other)


def test_other_differences_do():
    assert len({name_key(name) for name in ["Jan Smit", "Jan Smid", "Иван", "Пётр", "🎲", "🃏"]}) == 6


@pytest.mark.parametrize(
    ("name", "match"),
    [
        ("J. de Vries", "Jan de Vries"),
        ("Vries, Jan de", "Jan de Vries"),
        ("Vries, J. de", "Jan de Vries"),
        ("de Vries Jan", "Jan de Vries"),
        ("Jan Vries", "Jan de Vries"),
        ("Jan de Vreis", "Jan de Vries"),
        ("Jan de Fries", "Jan de Vries"),
        ("Jan deVries", "Jan de Vries"),
        ("Anneke Mulder", "Anneke Mulder-de Groot"),
        ("Kees v.d. Meer", "K. van der Meer"),
        ("Zoe Mueller", "Zoë Müller"),
    ],
)
def test_the_same_person_written_differently_is_suggested(name, match):
    assert likely_matches([name], KNOWN) == {name: [match]}


def test_relatives_and_strangers_are_not():
    assert likely_matches(["Joop de Vries", "Jan de Boer", "Ank", "Els Müller", "", "?"], KNOWN) == {}


def test_the_surest_match_comes_first_and_there_are_at_most_five():
    known = [f"Jan de Vrie{letter}" for letter in "abcdefg"] + ["jan de vries"]
    matches = likely_matches(["Jan de Vries"], known)["Jan de Vries"]
    assert (matches[0], len(matches)) == ("jan de vries", 5)
