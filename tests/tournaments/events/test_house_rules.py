import pytest
from django.urls import reverse

from tests.helpers import start_round

EVENT = "/api/v1/events/test-cup/"


def save(client, event, **fields):
    return client.post(reverse("edit-house-rules", args=[event.slug]), fields)


def test_house_rules_and_the_ladder_go_on_the_rule_sheet_as_text(event, signed_in, client):
    start_round(event)
    ladder = {"kind_2": "deduct", "points_2": "2.5", "kind_3": "disqualify", "points_3": "1"}
    assert save(signed_in, event, house_rules="No <b>hats</b>.\r\n\r\nNo singing.", **ladder).status_code == 302
    sheet = client.get(reverse("rule-sheet", args=[event.slug])).text
    assert "<li>No &lt;b&gt;hats&lt;/b&gt;.</li><li>No singing.</li>" in sheet
    assert "in this order: 2.5 points deducted; disqualification." in sheet

    save(signed_in, event)
    sheet = client.get(reverse("rule-sheet", args=[event.slug])).text
    assert ("House rules" in sheet, "in this order" in sheet) == (False, False)


@pytest.mark.parametrize(
    ("ladder", "cause"),
    [({"kind_2": "deduct"}, "how many points"), ({"kind_2": "warn", "kind_4": "forfeit"}, "offence before this one")],
)
def test_the_page_refuses_half_a_ladder_and_keeps_what_was_typed(event, signed_in, ladder, cause):
    page = save(signed_in, event, house_rules="No hats.", **ladder).text
    assert (cause in page, "No hats." in page) == (True, True)


@pytest.mark.parametrize(
    "ladder",
    [
        [{"kind": "flog"}],
        [{}],
        [{"kind": "deduct"}],
        [{"kind": "deduct", "points": -1}],
        [{"kind": "deduct", "points": 0.001}],
        [{"kind": "warn", "points": 1}],
        [{"kind": "warn"}] * 7,
    ],
)
def test_the_api_refuses_an_impossible_ladder(event, api, ladder):
    assert api.patch(EVENT, {"sanctions": ladder}, format="json").status_code == 400
    assert api.get(EVENT).json()["sanctions"] == event.sanctions
