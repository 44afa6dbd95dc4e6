"""A form changes only what its user changed."""

import datetime
import html
import re
from decimal import Decimal

import pytest
from django.urls import reverse

from tests.helpers import BY, make_event
from tests.tournaments.pages import as_shown, url
from tournaments.domain.championships.championships import create_championship, update_championship
from tournaments.domain.entries.entries import update_entry
from tournaments.domain.events.settings import set_stages, update_event
from tournaments.domain.rounds.groups import arrange_groups
from tournaments.ranking import SCHEMES

SHOWN = re.compile(r'name="([\w-]*shown)" value="([^"]*)"')


def fields_of(page):
    forms = page.context["forms"] if "forms" in page.context else [page.context["form"]]
    return as_shown(*forms) | {name: html.unescape(value) for name, value in SHOWN.findall(page.text)}


def test_a_name_saved_from_an_older_page_leaves_the_fee_paid(signed_in, event):
    entry, page = event.entries.first(), url("entry", event, 1)
    older = fields_of(signed_in.get(page))
    update_entry(entry, BY, paid=True, players=["Els Bos", "Player 1b"])
    assert signed_in.post(page, older | {"name": "De Schuivers"}).status_code == 302
    entry = event.entries.first()
    assert (entry.name, entry.paid, entry.players[0].name) == ("De Schuivers", True, "Els Bos")


def test_a_clash_is_shown_and_saving_again_decides_it(signed_in, event):
    page = url("edit-details", event)
    older = fields_of(signed_in.get(page))
    update_event(event, BY, location="Grolloo", round_minutes=50)
    clash = signed_in.post(page, older | {"location": "Rolde"})
    assert "changed this to “Grolloo”" in clash.text
    event.refresh_from_db()
    assert event.location == "Grolloo"
    signed_in.post(page, fields_of(clash))
    event.refresh_from_db()
    assert (event.location, event.round_minutes) == ("Rolde", 50)


def test_the_same_change_by_both_is_no_clash(signed_in, event):
    page = url("registration-settings", event)
    older = fields_of(signed_in.get(page))
    update_event(event, BY, entry_fee=Decimal("5.00"))
    assert signed_in.post(page, older | {"entry_fee": "5"}).status_code == 302


@pytest.mark.parametrize(
    ("name", "meanwhile"),
    [
        ("edit-details", {"information": "Coffee\nand cake", "check_in": True, "date": datetime.date(2027, 4, 1)}),
        ("edit-details", {"phone_reporting": False, "prize_scores": [77, 100.5], "time_zone": "Europe/Zurich"}),
        ("edit-scoring", {"count_best": 3, "tie_breaks": ["wins"]}),
        ("registration-settings", {"capacity": 40, "entry_fee": Decimal("12.50")}),
        ("registration-settings", {"registration_opens": datetime.datetime(2027, 1, 1, 9, tzinfo=datetime.UTC)}),
    ],
)
@pytest.mark.parametrize("language", ["en", "nl"])
def test_an_untouched_page_of_settings_undoes_nothing(signed_in, event, name, meanwhile, language):
    signed_in.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    update_event(event, BY, information="Two\nlines")
    older = fields_of(signed_in.get(url(name, event)))
    if "information" in older:
        older["information"] = older["information"].replace("\n", "\r\n")
    update_event(event, BY, **meanwhile)
    assert signed_in.post(url(name, event), older).status_code == 302
    event.refresh_from_db()
    assert {field: getattr(event, field) for field in meanwhile} == meanwhile


def test_a_stage_that_was_added_meanwhile_stays(signed_in, organiser):
    event = make_event(organiser, adapt={"stages": [{"format": "swiss", "rounds": 3}]})
    older = fields_of(signed_in.get(url("edit-stages", event)))
    set_stages(event, BY, [{"format": "swiss", "rounds": 3}, {"format": "knock-out", "qualifiers": 4}])
    assert signed_in.post(url("edit-stages", event), older | {"stage1-rounds": 4}).status_code == 302
    assert list(event.stages.values_list("format", "rounds", "qualifiers")) == [
        ("swiss", 4, None),
        ("knock-out", None, 4),
    ]


def test_an_evening_that_joined_a_season_meanwhile_stays(signed_in, organiser, event):
    season = create_championship(organiser.organisation, name="Winter")
    page = reverse("championship-settings", args=[season.pk])
    older = fields_of(signed_in.get(page))
    update_championship(season, events=[event])
    signed_in.post(page, older | {"name": "Winter 2027"})
    season.refresh_from_db()
    assert (season.name, list(season.events.all())) == ("Winter 2027", [event])


def test_a_change_to_a_field_that_has_gone_is_not_dropped_in_silence(signed_in, event):
    page = url("edit-scoring", event)
    older = fields_of(signed_in.get(page))
    update_event(event, BY, scoring=SCHEMES["points"].to_json(), tie_breaks=["wins"])
    assert "no longer applies" in signed_in.post(page, older | {"per_pawn": "3"}).text


def test_groups_that_somebody_else_arranged_stay(signed_in, organiser):
    event = make_event(organiser, adapt={"stages": [{"format": "groups", "groups": 2}]})
    page = url("arrange-groups", event)
    older = fields_of(signed_in.get(page))
    arrange_groups(event.stages.get(), BY, [[1, 2, 3, 4], [5, 6, 7, 8]])
    assert signed_in.post(page, older).status_code == 302
    assert event.stages.get().chosen_groups == [[1, 2, 3, 4], [5, 6, 7, 8]]
