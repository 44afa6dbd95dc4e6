"""One round with two phones, a desk and a projector at once, from sign-up to prize-giving."""

from tests.browser import PHONE, PROJECTOR, assert_usable, follow, press, wake
from tests.helpers import BY, make_event
from tournaments.domain.accounts.staff import invite

TEAMS = [("Jan de Vries", "Els Bakker"), ("Piet Smit", "Kees Bos"), ("Noor Kok", "Wim Vos"), ("Roos Dam", "Otto Pol")]


def sign_up_by_phone(visit, players):
    phone = visit("/e/test-cup/register/", PHONE)
    phone.get_by_label("Your name").fill(players[0])
    phone.get_by_label("Your partner's name").fill(players[1])
    press(phone, "Sign up")
    follow(phone, "Open your own page")
    phone.get_by_text("Your table will appear here").wait_for()
    return phone


def sees(device, text):
    device.get_by_text(text).locator("visible=true").first.wait_for()


def test_a_round_from_sign_up_to_prize_giving(organiser, visit):
    one_round = {"stages": [{"format": "swiss", "rounds": 1}]}
    event = make_event(organiser, entries=0, adapt=one_round, check_in=True, prize_places=2, poedelprijs=True)
    laptop = visit("/manage/test-cup/registration/", account=organiser)
    press(laptop, "Open now")
    sees(laptop, "Registration is open.")
    projector = visit("/e/test-cup/screen/", PROJECTOR)
    phones = {number: sign_up_by_phone(visit, players) for number, players in enumerate(TEAMS, 1)}

    desk = visit(f"/staff/{invite(event, BY, 'Bea', 'desk').secret}/")
    press(desk, "Start on this device")
    desk.wait_for_url("**/manage/**")
    desk.goto("/manage/test-cup/check-in/")
    for count, entry in enumerate(event.entries.all(), 1):
        desk.get_by_label("Number, code or part of a name").fill(entry.code)
        desk.keyboard.press("Enter")
        sees(desk, f"{count} of 4 are in")

    follow(laptop, "What next")
    press(laptop, "Draw round 1")
    press(laptop, "Publish")
    sees(projector, "Tables for round 1")
    follow(laptop, "What next")
    press(laptop, "Start the clock")
    projector.locator("[data-ends-at]").first.wait_for(state="attached")
    desk.goto("/manage/test-cup/prize-giving/")
    press(desk, "Hold the standings back")
    follow(desk, "Score desk")

    by_phone, on_paper = event.current_round.tables.with_details()
    winner, third = by_phone.sides
    second, last = on_paper.sides
    reporting, confirming = phones[winner.key], phones[third.key]
    for phone in (reporting, confirming):
        wake(phone)
        sees(phone, "Table 1")
        phone.locator("[data-ends-at]").wait_for()
    sees(reporting, "Your team deals first.")
    follow(reporting, "Report the score")
    reporting.get_by_label(winner.name).first.fill("8")
    reporting.get_by_label(third.name).first.fill("5")
    press(reporting, "Send the score")
    sees(reporting, "Your score has been sent")
    wake(confirming)
    press(confirming, "Yes, that is right")
    sees(reporting, "The result counts")
    sees(reporting, "The standings stay secret")

    sees(desk, "Still out: 1 of 2")
    desk.locator("#table").focus()
    desk.keyboard.type("2\n7\n1")
    sees(desk, "14 pts")
    desk.keyboard.press("Enter")
    sees(desk, "Table 2 saved.")

    press(laptop, "Finish the event")
    follow(laptop, "Prize-giving")
    for prize, side in (("Poedelprijs", last), ("Second place", second), ("First place", winner)):
        assert projector.get_by_role("heading", name=prize).count() == 0
        press(laptop, f"Reveal: {prize}")
        projector.get_by_role("heading", name=prize).wait_for()
        sees(projector, side.name)
    press(laptop, "Release the standings")
    sees(laptop, "Everyone can see the standings")

    for phone, place in ((reporting, 1), (confirming, 3)):
        wake(phone)
        sees(phone, "The event is over")
        sees(phone, f"Place {place}")
    for device in (reporting, confirming, desk, projector):
        assert_usable(device)
