"""The draft of the article, as a Dutch editor gets it."""

import pytest
from django.utils import translation

from tests.helpers import BY, FOUR_TABLES, enter, make_event, play_round, start_round
from tests.tournaments.club import Club
from tests.tournaments.sharing.conftest import ODD_NAME
from tournaments.domain.entries.attendance import set_withdrawn, substitute
from tournaments.domain.events.lifecycle import finish_event
from tournaments.domain.sharing.events import SharedEvent
from tournaments.domain.sharing.prose import draft_article
from tournaments.domain.sharing.seasons import SharedSeason


def paragraphs(shared):
    with translation.override("nl"):
        return draft_article(shared.result).split("\n\n")


def draft(event):
    event.refresh_from_db()
    return paragraphs(SharedEvent(event))


def play(event, *scores, tables=FOUR_TABLES):
    """Tables after the last score stay without a result."""
    for table, score in zip(start_round(event, tables).tables.with_details(), scores, strict=False):
        enter(table, *score)


def test_an_evening_of_eight_teams(evening):
    assert draft(evening) == [
        f"Dorpsavond gewonnen door {ODD_NAME}",
        "Dorpsavond trok op zaterdag 13 maart acht teams naar De Pion. In één ronde speelden zij samen vier partijen. "
        "Daarbij werden 48 pionnen binnengebracht.",
        f"De overwinning ging naar {ODD_NAME} (Player 1a en Player 1b), met 26 punten. "
        "De tweede plaats was voor Team 3 (Player 3a en Player 3b), eveneens met 26 punten. "
        "Het pionnensaldo gaf de doorslag. "
        "De derde plaats ging naar Team 5 (Player 5a en Player 5b), eveneens met 26 punten.",
        f"De grootste zege was voor {ODD_NAME}: 8-1 tegen Team 2.",
        "De poedelprijs ging naar Team 2 (Player 2a en Player 2b).",
    ]


def test_where_every_win_scores_the_same_the_biggest_wins_and_the_unbeaten_are_the_news(event):
    play(event, (8, 0), (8, 0), (8, 3), (8, 4))
    assert draft(event)[-1] == "De hoogste uitslag, 8-0, werd neergezet door Team 1 en Team 3."
    play(event, (8, 1), (0, 8), (0, 8), (0, 8), tables=[[[1], [3]], [[5], [2]], [[7], [4]], [[6], [8]]])
    news = "De hoogste uitslag was 8-0: zo eindigden maar liefst vijf partijen. "
    news += "Alle partijen winnen lukte tot nu toe alleen Team 1."
    assert draft(event)[-1] == news
    play(event)
    assert draft(event)[-1] == news


def test_a_top_score_that_stands_out_and_a_shared_first_place(organiser):
    event = Club(organiser).evening({"A+B": 30, "C+D": 20, "E+F": 30, "G+H": 5, "I+J": 20, "K+L": 19})
    _headline, _opening, podium, feats, _prizes = draft(event)
    assert podium == (
        "De overwinning werd gedeeld door A & B en E & F, met 30 punten. "
        "De derde plaats werd gedeeld door C & D en I & J, met 20 punten."
    )
    assert feats == (
        "De hoogste score in één partij, 30 punten, kwam op naam van A & B en E & F. "
        "De grootste zege was voor E & F: 30-5 tegen G & H."
    )


def test_a_substitute_is_named_and_a_withdrawal_explains_the_order(event):
    substitute(event.entries.get(number=1), BY, 0, "Teun", 1)
    play(event, (8, 1), (8, 3), (8, 5), (7, 6))
    set_withdrawn(event.entries.get(number=3), BY)
    podium = draft(event)[2]
    assert "Team 1 (Player 1a en Player 1b, met invaller Teun)" in podium
    assert "voorlopig voor Team 5" in podium
    assert podium.endswith("Door de terugtrekking van Team 3 schoven anderen op.")


@pytest.mark.parametrize("withdraws", [False, True])
def test_only_the_one_who_won_the_final_is_said_to_have_played_it(organiser, withdraws):
    event = make_event(organiser, 2, "knock-out")
    play(event, (8, 5), tables=None)
    if withdraws:
        set_withdrawn(event.entries.get(number=event.rounds.get().tables.with_details().get().sides[0].key), BY)
    finish_event(event, BY)
    assert ("eindigde in 8-5" in draft(event)[2]) != withdraws


def test_each_group_has_its_leader(organiser):
    event = make_event(organiser, 8, "dog-groups")
    play_round(event)
    assert [sentence[:31] for sentence in draft(event)[2].split(". ")] == [
        f"Poule {name} wordt aangevoerd door T" for name in "AB"
    ]


def test_a_season(organiser):
    club = Club(organiser)
    season = club.season(club.evening({"Ada+Bo": 30, "Cas+Dirk": 20}), club.evening({"Ada+Cas": 10, "Bo+Eva": 77}))
    assert paragraphs(SharedSeason(season, final=True)) == [
        "Winter gewonnen door Bo",
        "Na twee toernooien is de beslissing gevallen in Winter. In totaal deden er vijf spelers mee.",
        "De overwinning ging naar Bo, met 107 punten. De tweede plaats was voor Eva, met 77 punten. "
        "De derde plaats ging naar Ada, met 40 punten.",
        "De hoogste score in één toernooi, 77 punten, kwam op naam van Bo en Eva.",
    ]
