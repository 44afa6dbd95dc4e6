import pytest
from django.apps import apps
from django.core.exceptions import ValidationError
from django.db.models import JSONField

from referee.demo import load_demo
from tests.helpers import BY
from tournaments.domain.events.settings import update_event
from tournaments.models.fields import TypedJSONField

FIELDS = [field for model in apps.get_models() for field in model._meta.fields if isinstance(field, JSONField)]


@pytest.mark.parametrize("field", FIELDS, ids=str)
def test_every_json_field_has_a_type_that_refuses_something(field):
    assert isinstance(field, TypedJSONField)
    with pytest.raises(ValidationError):
        field.check_value(1.5)


def test_what_the_example_stores_fits_its_types(organiser):
    load_demo(organiser.organisation, BY)
    stored = [(field, value) for field in FIELDS for value in field.model.objects.values_list(field.name, flat=True)]
    for field, value in stored:
        field.check_value(value)
    assert {"rows", "scores", "slip", "after"} <= {field.name for field, value in stored if value}


def test_an_action_cannot_store_a_value_of_another_type(event):
    with pytest.raises(ValidationError, match="prize_scores"):
        update_event(event, BY, prize_scores=["fifty"])
