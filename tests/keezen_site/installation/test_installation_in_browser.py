"""The operator's pages, as she uses them."""

from playwright.sync_api import expect

from keezen_site.backup.copies import choose_folder, copy_now
from tests.browser import PHONE, assert_usable, follow, press
from tests.helpers import play_round, start_round
from tests.keezen_site.installation.test_copies import laptop  # noqa: F401


def test_she_downloads_a_backup_and_restores_it(visit, organiser, event, tmp_path):
    page = visit("/", PHONE, organiser, language="nl")
    follow(page, "Installatie")
    with page.expect_download() as download:
        follow(page, "Back-up downloaden")
    download.value.save_as(tmp_path / "keezen.zip")
    play_round(event)

    follow(page, "Back-up terugzetten")
    page.get_by_label("De back-up").set_input_files(tmp_path / "keezen.zip")
    press(page, "Bekijk wat erin staat")
    expect(page.get_by_role("alert")).to_contain_text("In 1 toernooi wordt later werk ongedaan gemaakt.")
    assert_usable(page)
    press(page, "Ja, terugzetten")

    expect(page.get_by_text("Alles is teruggezet.")).to_be_visible()
    assert not event.rounds.exists()


def test_an_open_score_desk_says_that_the_copy_failed(visit, organiser, event, laptop, tmp_path):
    start_round(event)
    choose_folder(str(tmp_path))
    page = visit("/", account=organiser)
    page.clock.install()
    page.goto(f"/manage/{event.slug}/desk/")
    page.keyboard.type("3")
    (tmp_path / "Keezen-backups").rename(tmp_path / "away")
    copy_now()

    page.clock.run_for(16_000)

    expect(page.get_by_text("Plug the stick in again")).to_be_visible()
    expect(page.locator(":focus")).to_have_value("3")
