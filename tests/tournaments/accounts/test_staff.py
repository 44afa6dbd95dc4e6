import pytest
from django.conf import settings
from django.urls import reverse

from tests.helpers import BY, make_event
from tests.tournaments.people import volunteer
from tournaments.domain.accounts.staff import invite


def test_an_invitation_is_accepted_by_a_button_in_a_new_session(event, signed_in, client):
    listed = signed_in.post(reverse("staff", args=[event.slug]), {"name": "Bea", "role": "desk"}, follow=True)
    link, door = reverse("staff-invitation", args=[event.staff.get().secret]), reverse("check-in", args=[event.slug])
    assert link in listed.text
    planted = client.session.session_key
    assert "Welcome, Bea" in client.get(link).text
    assert client.get(door).status_code == 302
    client.post(link)
    assert client.cookies[settings.SESSION_COOKIE_NAME].value != planted
    client.post(door, {"q": "1"})
    assert event.audit.first().who == "Bea"


@pytest.mark.parametrize(("role", "allowed"), [("desk", {"check-in", "registration"}), ("referee", set())])
def test_staff_have_their_own_rights_in_their_own_event_only(event, organiser, role, allowed):
    browser, api = volunteer(event, role)
    other = make_event(organiser)

    def opened(slug):
        names = ("check-in", "registration", "registration-settings", "staff")
        return {name for name in names if browser.get(reverse(name, args=[slug])).status_code == 200}

    assert (opened(event.slug), opened(other.slug)) == (allowed, set())
    assert api.get(f"/api/v1/events/{other.slug}/check-in/").status_code == 404
    assert api.get(f"/api/v1/events/{event.slug}/staff/").status_code == 403


def test_revoking_works_at_once(event, signed_in):
    browser, api = volunteer(event, "desk")
    staff = event.staff.get()
    signed_in.post(reverse("revoke-staff", args=[event.slug, staff.pk]))
    assert browser.get(reverse("check-in", args=[event.slug])).status_code == 302
    assert api.get(f"/api/v1/events/{event.slug}/check-in/").status_code == 401
    assert browser.post(reverse("staff-invitation", args=[staff.secret])).status_code == 404


def test_a_device_keeps_other_events_and_takes_the_role_it_accepted_last(event, organiser):
    browser, _api = volunteer(event, "referee")
    other = make_event(organiser)
    for each in (other, event):
        browser.post(reverse("staff-invitation", args=[invite(each, BY, "Bea", "desk").secret]))
    assert [browser.get(reverse("check-in", args=[each.slug])).status_code for each in (event, other)] == [200, 200]


def test_the_api_invites_and_revokes(event, organiser, api):
    address = f"/api/v1/events/{event.slug}/staff/"
    made = api.post(address, {"name": "Bea", "role": "referee"}).json()
    assert api.get(address).json() == [made]
    assert api.post(address, {"name": "bea", "role": "desk"}).status_code == 409
    assert api.post(address, {"name": "Cor", "role": "organiser"}).status_code == 400
    assert api.delete(f"/api/v1/events/{make_event(organiser).slug}/staff/{made['id']}/").status_code == 404
    assert api.delete(f"{address}{made['id']}/").status_code == 204
    assert api.get(address).json() == []
