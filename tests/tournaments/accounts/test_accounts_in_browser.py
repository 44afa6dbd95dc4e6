from django.urls import reverse

from tests.browser import PHONE, assert_usable
from tests.helpers import PASSWORD, make_event
from tournaments.domain.accounts.accounts import first_invitation
from tournaments.models import Account


def test_a_newcomer_makes_the_first_account_invites_a_fellow_and_checks_a_phone(visit, settings, live_server):
    page = visit(reverse("join", args=[first_invitation().secret]), PHONE)
    assert_usable(page)
    page.get_by_label("Your name").fill("Wilhelmina van den Boogaard-Schimmelpenninck")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("The same password again").fill(PASSWORD)
    page.get_by_role("button", name="Make your account").click()
    page.get_by_role("link", name="Account").click()
    page.get_by_role("button", name="Invite a fellow organiser").click()
    assert "/join/" in page.get_by_label("Send this link").input_value()
    assert_usable(page)

    settings.KEEZEN_URL = live_server.url
    page.goto(reverse("before-the-evening", args=[make_event(Account.objects.get()).slug]))
    assert_usable(page)
    visit(page.locator("#live .code").inner_text(), PHONE)
    page.get_by_text("a phone has reached Keezen").wait_for()

    page.get_by_role("button", name="Sign out").click()
    page.goto(reverse("login"))
    assert_usable(page)
