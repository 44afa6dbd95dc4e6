"""A restored backup reaches every file, whatever a browser or a cache has kept."""

from keezen_site.backup.archive import write_backup
from keezen_site.backup.live_restore import restore_live
from keezen_site.backup.reading import opened
from tests.helpers import BY, enter
from tests.tournaments.club import Club
from tests.tournaments.pages import url
from tests.tournaments.sharing.test_pages import phone_path
from tournaments.domain.players.erasing import erase_player
from tournaments.models import Account, Table


def test_counters_that_reach_an_old_value_again_give_no_old_file(
    transactional_db, organiser, signed_in, client, tmp_path
):
    def correct(points):
        enter(Table.objects.get(), points, 20, reason="Misread", replaces=1)

    Account.objects.update(is_operator=True)
    club = Club(organiser)
    event = club.evening({"Ada+Bo": 30, "Cas+Dirk": 20})
    season = club.season(event)
    phones = [phone_path(signed_in, page) for page in (url("share", event), f"/championships/{season.pk}/share/")]
    files = [f"{start}standings.txt" for start in (*phones, f"/api/v1/events/{event.slug}/", "/c/winter/")]
    write_backup(tmp_path / "backup.zip")
    correct(77)
    erase_player(club["Cas"], BY)
    before = {file: client.get(file) for file in files}
    assert all("– 77" in answer.text for answer in before.values())

    with opened(tmp_path / "backup.zip") as backup:
        restore_live(backup, organiser)
    correct(88)
    for file, earlier in before.items():
        text = client.get(file, headers={"If-None-Match": earlier["ETag"]}).text
        assert ("– 88" in text, "Cas" in text) == (True, False), file
