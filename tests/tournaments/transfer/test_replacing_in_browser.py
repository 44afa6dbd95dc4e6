from django.urls import reverse

from tests.browser import PHONE, assert_usable, follow, press
from tests.helpers import play_round
from tests.tournaments.pages import url
from tests.tournaments.transfer.files import file_of


def test_an_event_is_compared_replaced_and_brought_back(visit, organiser, event):
    prepared = {"name": "cup.keezen", "mimeType": "application/zip", "buffer": file_of(event)}
    play_round(event)
    page = visit(reverse("event-upload"), PHONE, organiser)
    page.get_by_label("The event's file").set_input_files(prepared)
    press(page, "Upload")
    page.get_by_text("4 results would be lost").wait_for()
    assert_usable(page)
    press(page, "Replace it by the file")
    page.get_by_text("The event has been replaced").wait_for()
    assert not event.rounds.exists()

    page.goto(url("event-versions", event))
    follow(page, "Compare and bring back")
    press(page, "Replace it by the file")
    page.get_by_text("The event has been replaced").wait_for()
    assert event.rounds.count() == 1
