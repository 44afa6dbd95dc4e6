"""A list's length is checked before its items, in the API and in forms, and a refusal stays short."""

import json

import pytest
from django import forms
from drf_spectacular.generators import SchemaGenerator
from rest_framework import serializers

from referee.domain.recording.recording import give_link
from tests.helpers import BY, start_round
from tournaments import limits
from tournaments.api import lengths
from tournaments.api.rounds import DrawSerializer
from tournaments.domain.errors import BadInput, reasons
from tournaments.forms.championships import PlacePointsField
from tournaments.forms.fields import PointsListField
from tournaments.forms.rounds import EntryNumbersField, HandPairingForm
from tournaments.text import Invalid, Sentence

MANY = 30_000


def subclasses(parent):
    return {each for child in parent.__subclasses__() for each in (child, *subclasses(child))}


def request_serializers():
    """Those that the schema names as the body of a route."""
    components = SchemaGenerator().get_schema(public=True)["components"]["schemas"]
    names = {name.removeprefix("Patched").removesuffix("Request") for name in components if name.endswith("Request")}
    found = {each for each in subclasses(serializers.Serializer) if each.__name__.removesuffix("Serializer") in names}
    assert {each.__name__.removesuffix("Serializer") for each in found} == names
    return found


def collections_in(field, path=(), wrap=lambda value: value):
    """Each list or dictionary below the field, with its path and a function that makes a body around a value."""
    if isinstance(field, serializers.Serializer):
        for name, inner in field.fields.items():
            if not inner.read_only:
                yield from collections_in(inner, (*path, name), lambda value, name=name: wrap({name: value}))
    elif isinstance(field, serializers.DictField):
        yield field, path, wrap
        yield from collections_in(field.child, (*path, "0"), lambda value: wrap({"0": value}))
    elif lengths.is_list(field):
        yield field, path, wrap
        yield from collections_in(field.child, (*path, "0"), lambda value: wrap([value]))
    elif isinstance(field, serializers.ManyRelatedField | serializers.MultipleChoiceField | serializers.JSONField):
        yield field, path, wrap


def test_every_list_that_the_api_reads_has_a_length_that_is_checked_first(database):
    checked = set()
    for serializer in request_serializers():
        for field, path, body_with in collections_in(serializer()):
            most = lengths.most_items(field)
            assert most, f"Make {serializer.__name__}.{'.'.join(path)} a ListField with a max_length."
            full = list if lengths.is_list(field) else dict.fromkeys
            lengths.check_lengths(serializer(), body_with(full(range(most))))
            with pytest.raises(serializers.ValidationError) as refusal:
                lengths.check_lengths(serializer(), body_with(full(range(most + 1))))
            assert refusal.value.detail == {".".join(path): f"Ensure this field has no more than {most} elements."}
            checked.add(".".join(path))
    assert checked >= {"names", "tie_breaks", "events", "tables.0.0", "stages"}


def test_a_long_list_gets_one_short_reason_and_no_query_for_its_items(api, event, django_assert_max_num_queries):
    code = give_link(start_round(event).tables.first(), BY).code
    for send, address, body, field, most in [
        (api.put, f"recording/{code}/seating/", {"names": dict.fromkeys(range(MANY))}, "names", 100),
        (api.patch, f"events/{event.slug}/", {"tie_breaks": ["none"] * MANY}, "tie_breaks", 20),
        (api.post, "championships/", {"name": "Season", "events": [event.slug] * MANY}, "events", 200),
    ]:
        with django_assert_max_num_queries(10):
            answer = send(f"/api/v1/{address}", body)
        assert answer.status_code == 400
        assert answer.json()["fields"] == {field: f"Ensure this field has no more than {most} elements."}


def test_json_with_very_many_values_is_refused_before_it_is_decoded(api, event):
    unfinished = '{"tie_breaks": [' + "[]," * 300_000
    answer = api.patch(f"/api/v1/events/{event.slug}/", unfinished, content_type="application/json")
    assert (answer.status_code, answer.json()) == (400, {"detail": "The JSON holds more than 100000 values."})


@pytest.mark.parametrize(("value", "count"), [([], 1), ({"a": [1.5, None, True]}, 6), (['[,"{ \\', "\\", "x"], 4)])
def test_values_are_counted_and_what_a_text_holds_is_not(value, count):
    assert limits.count_json_values(json.dumps(value), 10) == count


def test_the_largest_draw_by_hand_is_still_read(event):
    pairs = [(number, number + 1) for number in range(980_000, 980_000 + limits.ENTRIES, 2)]
    body = {"number": 1, "tables": [[[one], [other]] for one, other in pairs]}
    assert limits.count_json_values(json.dumps(body), limits.JSON_VALUES) == 50_005
    lengths.check_lengths(DrawSerializer(), body)
    form = HandPairingForm(event, None, {"tables": "\r\n".join(f"{one} - {other}" for one, other in pairs)})
    assert form.is_valid() and form.cleaned_data["tables"] == body["tables"]


def test_a_refusal_names_the_first_faults_and_quotes_little(api, event):
    answer = api.post(f"/api/v1/events/{event.slug}/rounds/", {"number": 1, "byes": ["x"] * 5_000})
    assert list(answer.json()["fields"]) == [f"byes.{at}" for at in range(20)]
    answer = api.patch(f"/api/v1/events/{event.slug}/", {"tie_breaks": ["x" * MANY]})
    assert answer.json()["detail"].endswith("is not a valid choice.") and len(answer.content) < 1_000
    assert reasons(BadInput(f"“{'x' * MANY}” is unknown.")) == [f"“{'x' * 999}…{'x' * 987}” is unknown."]
    assert reasons(Invalid(*[Sentence("Wrong.")] * 500)) == ["Wrong."] * 20


def test_a_typed_list_is_measured_before_it_is_split(event):
    text = "1 " * 300_000
    for field, value, most in [
        (PointsListField(), text, 20),
        (PlacePointsField(), text, 1_000),
        (EntryNumbersField(), [text], 20_000),
    ]:
        with pytest.raises(forms.ValidationError, match=f"too long: it may have {most} numbers"):
            field.clean(value)
    errors = HandPairingForm(event, None, {"tables": "1 2\n" * 300_000, "byes": text}).errors
    assert errors == {name: ["This list is too long: it may have 20000 numbers."] for name in ("tables", "byes")}


def test_json_is_read_in_its_own_charset_if_that_is_one_for_text(api, event):
    def send(charset):
        body = '{"name": "Café"}'.encode("utf-16")
        return api.generic("PATCH", f"/api/v1/events/{event.slug}/", body, f"application/json; charset={charset}")

    assert send("utf-16").json()["name"] == "Café"
    assert send("hex").json() == {"detail": "This charset is not for text. Use UTF-8."}


def test_a_list_that_is_too_long_is_refused_in_the_readers_language(api):
    body = {"name": "Winter", "events": ["cup"] * 201}
    answer = api.post("/api/v1/championships/", body, format="json", headers={"Accept-Language": "nl"})
    assert answer.json()["fields"] == {"events": "Deze lijst is te lang: er mogen hoogstens 200 items in staan."}


def test_an_unknown_event_in_a_season_is_refused_under_the_name_of_the_list(api, event):
    answer = api.post("/api/v1/championships/", {"name": "Winter", "events": [event.slug, "other"]}, format="json")
    assert list(answer.json()["fields"]) == ["events"]
