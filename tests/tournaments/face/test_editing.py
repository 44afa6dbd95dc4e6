"""Changing the logo and the sponsors, and how they travel."""

import base64
from io import BytesIO

import pytest

from tests.helpers import BY, DATE, make_organiser
from tests.tournaments.api import BASE
from tests.tournaments.face.faces import MARKED_UP, names, png
from tests.tournaments.pages import url
from tests.tournaments.photos.pictures import from_a_phone, opened
from tests.tournaments.transfer.files import file_of, upload, with_first_row
from tournaments import limits
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.events.lifecycle import as_preset, create_event
from tournaments.domain.face import face_of
from tournaments.domain.face.actions import add_sponsor, link_from, put_sponsor_before, remove_logo, set_logo
from tournaments.models import FaceImage


def svg():
    file = BytesIO(b"<svg><script>alert(1)</script></svg>")
    file.name = "logo.png"
    return file


@pytest.mark.parametrize(
    ("typed", "link"),
    [
        (" www.bakker.nl ", "https://www.bakker.nl"),
        ("HTTP://bakker.nl/Brood", "http://bakker.nl/Brood"),
        ("café.nl/@ons?van=https://club.nl", "https://café.nl/@ons?van=https://club.nl"),
        (" ", ""),
    ],
)
def test_a_link_is_completed(typed, link):
    assert link_from(typed) == link


@pytest.mark.parametrize(
    "typed",
    [
        "javascript:alert(1)",
        "javascript://a.nl/%0Aalert(1)",
        "ftp://a.nl",
        "info@bakker.nl",
        "Bakker Bos",
        "//a.nl",
        "[",
    ],
)
def test_what_is_no_website_is_refused(typed):
    with pytest.raises(BadInput, match="not the address of a website"):
        link_from(typed)


def test_the_api_sets_gives_and_removes_a_logo(event, api):
    assert api.get(f"{BASE}logo/").status_code == 404
    for width in (64, 90):
        assert api.put(f"{BASE}logo/", {"file": png(width)}, format="multipart").status_code == 204
    refusal = api.put(f"{BASE}logo/", {"file": svg()}, format="multipart")
    assert (refusal.status_code, "SVG" in refusal.json()["detail"]) == (400, True)
    logo = api.get(f"{BASE}logo/", headers={"Accept": "image/png"})
    assert (logo["Content-Type"], opened(logo.content).size, FaceImage.objects.count()) == ("image/png", (90, 48), 1)
    assert api.delete(f"{BASE}logo/").status_code == 204
    assert not FaceImage.objects.exists()


def test_the_api_adds_changes_orders_and_removes_sponsors(dressed, api, client):
    sponsors = f"{BASE}sponsors/"
    added = api.post(sponsors, {"name": "Garage", "url": "example.org", "file": png()}, format="multipart").json()
    own = f"{sponsors}{added['key']}/"
    assert client.get(added["image"]).content == client.get(f"{own}image/").content == face_of(dressed).logo
    assert api.patch(own, {"name": "Garage Zeven"}).json() == added | {"name": "Garage Zeven"}
    assert api.patch(own, {"file": png(70)}, format="multipart").json()["url"] == "https://example.org"
    assert api.patch(own, {"name": "bakker bos"}).json()["code"] == "duplicate"

    keys = [each["key"] for each in client.get(sponsors).json()]
    assert api.put(f"{sponsors}order/", {"keys": keys[1:]}).status_code == 400
    api.put(f"{sponsors}order/", {"keys": keys[::-1]})
    assert names(dressed) == ["Garage Zeven", MARKED_UP, "Bakker Bos"]
    api.delete(f"{own}image/")
    assert (client.get(sponsors).json()[0]["image"], FaceImage.objects.count()) == ("", 2)
    assert [api.delete(own).status_code for _ in range(2)] == [204, 404]


def test_an_image_that_two_share_stays_until_the_last_has_gone(event):
    set_logo(event, BY, png())
    add_sponsor(event, BY, "The club itself", file=png())
    remove_logo(event, BY)
    assert opened(face_of(event).sponsors[0].image).size == (64, 48)


def test_the_number_of_sponsors_is_limited(event):
    for number in range(limits.SPONSORS):
        add_sponsor(event, BY, f"Sponsor {number}")
    with pytest.raises(Conflict, match="at most 24 sponsors"):
        add_sponsor(event, BY, "One more", file=png())
    assert not FaceImage.objects.exists()


def test_a_second_tap_on_an_arrow_moves_nothing_more(event):
    _first, second, third = (add_sponsor(event, BY, name)["key"] for name in "ABC")
    for _ in range(2):
        put_sponsor_before(event, BY, third, second)
        assert names(event) == ["A", "C", "B"]


def test_an_old_page_does_not_remove_a_newer_logo(dressed, signed_in):
    shown = dressed.logo
    set_logo(dressed, BY, png(99))
    assert "Somebody else" in signed_in.post(url("remove-logo", dressed), {"logo": shown}, follow=True).text
    assert face_of(dressed).logo


def test_a_refused_form_keeps_what_was_typed_and_asks_for_the_image_again(event, signed_in):
    for sent, reason in (({"url": "no site", "file": png()}, "not the address"), ({"file": svg()}, "take SVG")):
        page = signed_in.post(url("new-sponsor", event), {"name": "Bakker Bos", **sent}).text
        assert [text for text in (reason, 'value="Bakker Bos"', "Choose an image again") if text not in page] == []
    assert names(event) == []


def test_the_audit_trail_names_the_sponsor(dressed, signed_in):
    assert "Name: Bakker Bos; " in signed_in.get(url("audit", dressed)).text.replace("Image: yes; ", "")


def test_they_go_along_in_an_event_file_and_to_an_event_from_a_template(dressed, organiser):
    face, content = face_of(dressed), file_of(dressed)
    again = create_event(organiser.organisation, BY, "Next year", DATE, as_preset(dressed))
    dressed.delete()
    assert face.logo
    assert face_of(again) == face_of(upload(make_organiser("Bram"), content)) == face


def test_an_event_files_images_are_checked_like_an_upload(event, organiser):
    set_logo(event, BY, png())
    content = file_of(event)
    event.delete()

    def with_logo(image):
        return upload(organiser, with_first_row(content, FaceImage, content=base64.b64encode(image).decode()))

    with pytest.raises(BadInput, match="does not take SVG"):
        with_logo(svg().read())
    logo = face_of(with_logo(from_a_phone())).logo
    assert (opened(logo).size, b"Secretphone" in logo) == ((600, 800), False)
