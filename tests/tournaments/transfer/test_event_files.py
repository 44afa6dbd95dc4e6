import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from referee.demo import load_demo
from referee.models import Review
from tests.helpers import BY, draft_round, enter, make_event, make_organiser, play_round, points, start_round
from tests.tournaments.transfer.files import contents, file_of, rewritten, upload, with_first_row
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.players.erasing import erase_player
from tournaments.domain.rounds.staleness import is_stale
from tournaments.models import Championship, Entry, Event, Picture, Player, Standings
from tournaments.transfer.contents import parts


def test_every_model_that_points_into_an_event_travels_with_it():
    inside = {Event, *parts()}
    pointing = {
        model for model in apps.get_models() for field in model._meta.concrete_fields if field.related_model in inside
    }
    # Standings are counted again, and a picture travels as a file beside its photo's row.
    assert pointing - inside == {Standings, Picture, Review}


def test_an_event_arrives_whole_with_its_logs_and_cases(organiser):
    event = load_demo(organiser.organisation, BY)
    copy = upload(make_organiser("Bram"), file_of(event))
    assert contents(copy, "code", "secret") == contents(event, "code", "secret")
    assert contents(copy)["LogRevision"] and contents(copy)["Case"]
    assert points(copy) == points(event)
    assert copy.slug != event.slug
    assert Entry.objects.filter(code=event.entries.first().code).count() == 1


def test_an_event_goes_to_the_hall_and_comes_back_touching_no_other(organiser, event, settings):
    other = make_event(organiser, name="Other")
    play_round(other)
    season = Championship.objects.create(organisation=organiser.organisation, slug="season", name="Season")
    season.events.add(event)
    codes, untouched, players = list(event.entries.values_list("code")), contents(other), Player.objects.count()
    prepared = file_of(event)
    play_round(event)
    played, from_the_hall = points(event), (draft_round(event), file_of(event))[1]
    upload(organiser, prepared, replace=True)
    assert not event.rounds.exists()

    with pytest.raises(Conflict, match="already have"):
        upload(organiser, from_the_hall)
    back = upload(organiser, from_the_hall, replace=True)

    assert (back.pk, points(back), list(back.entries.values_list("code"))) == (event.pk, played, codes)
    assert not is_stale(back.rounds.last())
    assert (contents(other), Player.objects.count(), season.events.get()) == (untouched, players, event)
    assert len(list((settings.DATA_FOLDER / "replaced").glob("test-cup-*.keezen"))) >= 2


def test_an_upload_does_not_bring_an_erased_name_back(organiser, event):
    play_round(event)
    data = file_of(event)
    erase_player(Player.objects.get(name="Player 1a"), BY)
    upload(organiser, data, replace=True)
    assert not Player.objects.filter(name="Player 1a").exists()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: b"Team;Speler 1", "damaged"),
        (lambda data: data[:200] + bytes(40) + data[240:], "damaged"),
        (
            lambda data: rewritten(data, "keezen.json", lambda text: text.replace('"version": ', '"version": 9')),
            "newer",
        ),
        (lambda data: rewritten(data, "tournaments.report.jsonl", lambda text: ""), "damaged"),
        (lambda data: with_first_row(data, Event, scoring=[1]), "damaged"),
        (lambda data: with_first_row(data, Event, rules_options={}), "damaged"),
        (lambda data: with_first_row(data, Entry, name="x" * 999), "damaged"),
        (lambda data: with_first_row(data, Entry, event_id=Event.objects.get(slug="other").pk), "damaged"),
    ],
)
def test_a_damaged_or_newer_file_is_refused_with_nothing_changed(organiser, event, spoil, cause):
    make_event(make_organiser("Bram"), entries=0, name="Other")
    enter(start_round(event).tables.first(), 8, 1)
    before = contents(event)
    with pytest.raises(BadInput, match=cause):
        upload(organiser, spoil(file_of(event)), replace=True)
    assert contents(event) == before


def test_the_pages_and_the_api_move_the_same_file(signed_in, api, event):
    data = signed_in.get(reverse("event-download", args=[event.slug])).getvalue()
    sent = {"file": SimpleUploadedFile("cup.keezen", data), "replace": "true"}
    assert api.post("/api/v1/event-files/", sent, format="multipart").json()["slug"] == event.slug
    data = api.get(f"/api/v1/events/{event.slug}/file/").getvalue()
    page = signed_in.post(reverse("event-upload"), {"file": SimpleUploadedFile("cup.keezen", data)}).text
    assert "already have" in page and "The file has every change" in page
