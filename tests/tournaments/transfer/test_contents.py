from django.apps import apps

from tournaments.models import Event
from tournaments.transfer.contents import IN_AN_EVENT, NOT_IN_AN_EVENT, parts


def test_every_model_is_in_exactly_one_of_the_two_lists():
    assert sorted([*IN_AN_EVENT, *NOT_IN_AN_EVENT]) == sorted(model._meta.label_lower for model in apps.get_models())


def test_every_way_leads_to_the_event_over_keys_that_are_never_empty():
    for model, way in parts().items():
        for name in way.split("__"):
            field = model._meta.get_field(name)
            assert not field.null, way
            model = field.related_model
        assert model is Event, way
