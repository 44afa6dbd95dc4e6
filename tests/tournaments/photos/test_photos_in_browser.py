from hashlib import sha256

from django.urls import reverse
from playwright.sync_api import expect

from tests.browser import PHONE, assert_usable, follow, press
from tests.helpers import BY
from tests.referee.cases.tables import dispute
from tests.tournaments.photos.pictures import from_a_phone, opened, red_corners
from tournaments.domain.events.settings import update_event
from tournaments.models import Photo
from tournaments.pictures import read_picture


def choose(page, data, name="IMG_0001.jpg"):
    page.get_by_label("Take or choose a photo").set_input_files(
        {"name": name, "mimeType": "image/jpeg", "buffer": data}
    )


def test_a_team_adds_the_required_photo_and_the_referee_sees_and_erases_it(visit, organiser, event, table):
    update_event(event, BY, photo_on_time=True)
    phone = visit(reverse("team-page", args=[event.entries.get(number=1).code]), PHONE)
    follow(phone, "Add a photo")
    choose(phone, b"Not a picture")
    press(phone, "Send the photo")
    expect(phone.get_by_text("cannot be read as a photo")).to_be_visible()

    original = from_a_phone((4000, 3000))
    choose(phone, original)
    expect(phone.get_by_role("img", name="The photo that you chose")).to_be_visible()
    assert phone.evaluate("document.querySelector('[data-shrink]').files[0].size") < len(original) / 4
    press(phone, "Send the photo")
    expect(phone.get_by_text("The photo has been added.")).to_be_visible()
    expect(phone.get_by_role("link", name="Report the score")).to_be_visible()
    assert_usable(phone)
    jpeg = read_picture(Photo.objects.get())
    assert (opened(jpeg).size, red_corners(jpeg)) == ((960, 1280), ["top right"])

    referee = visit(reverse("case", args=[event.slug, dispute(table).pk]), account=organiser)
    expect(referee.get_by_role("img", name="Photo: The board")).to_have_js_property("naturalWidth", 960)
    follow(referee, "Add or erase a photo")
    press(referee, "Erase this photo")
    expect(referee.get_by_text("This table has no photos.")).to_be_visible()


def test_a_tap_before_the_photo_is_shrunk_sends_the_small_one(visit, event, table):
    phone = visit(reverse("team-photos", args=[event.entries.get(number=1).code, 1, 1]), PHONE)
    phone.evaluate("""() => {
        const { readAsDataURL } = FileReader.prototype;
        FileReader.prototype.readAsDataURL = function (file) { window.goOn = () => readAsDataURL.call(this, file); };
    }""")
    choose(phone, original := from_a_phone())
    phone.wait_for_function("() => window.goOn")
    press(phone, "Send the photo")
    phone.evaluate("goOn()")
    expect(phone.get_by_text("The photo has been added.")).to_be_visible()
    assert Photo.objects.get().digest != sha256(original).hexdigest()


def test_a_score_that_was_refused_for_want_of_a_photo_is_kept(visit, event, table):
    update_event(event, BY, photo_on_time=True)
    phone = visit(reverse("team-report", args=[event.entries.get(number=1).code, 1]), PHONE)
    phone.get_by_label("Team 1").first.fill("5")
    phone.get_by_label("Team 2").first.fill("0")
    press(phone, "Send the score")
    expect(phone.get_by_text("so it needs a photo")).to_be_visible()
    follow(phone, "Add a photo")
    choose(phone, from_a_phone())
    press(phone, "Send the photo")
    follow(phone, "Report the score")
    press(phone, "Send the score")
    expect(phone.get_by_text("Your score has been sent")).to_be_visible()
    assert table.reports.get().slip["pawns"] == {"1": 5, "2": 0}
