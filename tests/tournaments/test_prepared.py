import datetime

import pytest
from django.forms import model_to_dict
from django.utils import timezone

from tests.helpers import draft_round, make_event, play_round
from tournaments.models import Entry, Event, Report, Round, Table
from tournaments.prepared import Prepared, fetch


@Prepared
def named(name, event):
    return Entry.objects.filter(event=event, withdrawn_at=None).filter(name=name)


def test_it_gives_the_same_values_as_the_orm(event):
    play_round(event)
    for model in (Event, Entry, Round, Table, Report):
        expected = model.objects.last()
        assert model_to_dict(fetch(model, expected.pk)) == model_to_dict(expected)


def test_each_call_uses_its_own_arguments_and_text_stays_text(event):
    assert [named.first(f"Team {number}", event.pk).number for number in (3, 5)] == [3, 5]
    assert named.all("Team 3", event.pk + 1) == named.all("' OR ''='", event.pk) == named.all("%s", event.pk) == []


@pytest.mark.parametrize("pk", [0, 2**40, 10**30])
def test_what_is_not_there_is_not_found(event, pk):
    with pytest.raises(Event.DoesNotExist):
        fetch(Event, pk)


def test_a_table_with_its_details_loaded_asks_nothing_more(event, django_assert_num_queries):
    expected = play_round(event).tables.with_details().first()
    table = fetch(Table, expected.pk)
    table.load_details()
    with django_assert_num_queries(0):
        assert (table.sides, table.result, table.result.table) == (expected.sides, expected.result, table)


def test_an_event_and_the_list_agree_on_being_public(organiser):
    hour = datetime.timedelta(hours=1)
    opened, _later, playing, drafted = (
        make_event(organiser, 2, registration_opens=opens)
        for opens in (timezone.now() - hour, timezone.now() + hour, None, None)
    )
    play_round(playing)
    draft_round(drafted)
    assert {event for event in Event.objects.all() if event.is_public} == {opened, playing}
    assert set(Event.objects.public()) == {opened, playing}
