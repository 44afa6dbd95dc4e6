from games import engine
from referee.tasks import catch_up_reviews
from tests.browser import PHONE, assert_usable, follow
from tests.referee.reviews.reviewed import finish


def test_a_team_waits_for_its_review_on_a_phone_and_replays_a_turning_point(visit, tables):
    table = tables[0]
    finish(table, engine.simulate(table.rules, 1))
    phone = visit(f"/t/{table.sides[0].entries[0].code}/", PHONE, language="nl")
    phone.clock.install()
    follow(phone, "Ronde 1")
    phone.get_by_text("nog niet bekeken").wait_for()
    catch_up_reviews()
    phone.clock.fast_forward(11_000)
    phone.get_by_role("heading", name="De keerpunten").wait_for()
    phone.clock.resume()
    assert_usable(phone)

    link = phone.locator(".moment h3 a").first
    move = link.inner_text().split()[-1]
    link.click()
    assert phone.locator("[data-show=move]").inner_text() == move
