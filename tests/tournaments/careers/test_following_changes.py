"""After any change to the past, the ratings and the public's pages are as if they were made from nothing."""

import datetime

from django.core.cache import cache

from tests.helpers import BY, enter
from tests.tournaments.ratings.evenings import NAMES, evening, imported, player, rated
from tests.tournaments.transfer.files import file_of, upload
from tournaments.domain.careers.roll import update_roll
from tournaments.domain.championships.championships import create_championship
from tournaments.domain.clubs.given_results import correct_results
from tournaments.domain.entries.attendance import substitute
from tournaments.domain.entries.entries import update_entry
from tournaments.domain.events.lifecycle import delete_event, finish_event, reopen_event
from tournaments.domain.events.settings import update_event
from tournaments.domain.hall.prize_giving import hold_standings
from tournaments.domain.players.erasing import erase_player
from tournaments.domain.players.merging import merge_players
from tournaments.domain.players.pages import give_link, make_private, make_public
from tournaments.domain.players.players import rename_player
from tournaments.models import Organisation
from tournaments.score_sheets import Result

ANS, BERT, COR, DINI = NAMES


def test_every_change_shows_past_tags_and_caches(organiser, client):
    first, second = evening(organiser, (8, 3), (8, 1)), evening(organiser, (0, 8), names=["A. Bos", COR, BERT, DINI])
    old = imported(organiser, {ANS: 20, COR: 30})
    create_championship(organiser.organisation, [old, first, second], name="Winter")
    update_roll(organiser.organisation, name="Club", public=True)
    ans, bert, cor, dini = (player(organiser, name) for name in NAMES)
    for each in (ans, bert, cor, dini):
        make_public(give_link(each))
    addresses = ("/api/v1/honours/club/", f"/api/v1/public-players/{give_link(cor).public_key}/")
    earlier = file_of(second)

    def stand_in():
        reopen_event(first, BY)
        substitute(first.entries.get(number=1), BY, 1, "Teun Vos", 2, 2)
        finish_event(first, BY)

    changes = {
        "correction": lambda: enter(second.rounds.get().tables.get(), 8, 0, reason="Swapped", replaces=1),
        "upload": lambda: upload(organiser, earlier, replace=True),
        "merge": lambda: merge_players(ans, player(organiser, "A. Bos"), BY),
        "date": lambda: update_event(second, BY, date=datetime.date(2001, 1, 1)),
        "substitute": stand_in,
        "rename": lambda: rename_player(bert, BY, "Bart Kok"),
        "team name": lambda: update_entry(first.entries.get(number=1), BY, name="The Pawns"),
        "given result": lambda: correct_results(old, BY, {1: Result(99, None)}),
        "deletion": lambda: delete_event(old, BY),
        "consent": lambda: make_private(dini),
        "erasure": lambda: erase_player(ans, BY),
        "hold": lambda: hold_standings(second, BY),
        "reopening": lambda: reopen_event(first, BY),
    }

    def read():
        rated()
        return [client.get(each) for each in addresses]

    for name, change in changes.items():
        before = read()
        change()
        after = read()
        assert after[0].json() != before[0].json(), name
        assert all(new["ETag"] != seen["ETag"] for new, seen in zip(after, before, strict=True)), name
        Organisation.objects.update(rated_state="unknown")
        cache.clear()
        assert [each.json() for each in after] == [each.json() for each in read()], name
