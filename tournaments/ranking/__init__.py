"""Scoring, standings, prizes and championships, in plain Python over small frozen values."""

from tournaments.ranking.awards import Cut, Prize, cut, prizes
from tournaments.ranking.checking import check_slip, outlier_warning
from tournaments.ranking.exact import Number
from tournaments.ranking.rows import RoundScore, Row, rows_from_json, rows_to_json
from tournaments.ranking.scheme import (
    BYES,
    SCHEME_TITLES,
    SCHEMES,
    TIE_BREAKS,
    Scheme,
    check_tie_breaks,
    default_tie_breaks,
)
from tournaments.ranking.scoring import OUTCOMES, Outcome, SideScore, score
from tournaments.ranking.season import SEASON_METHODS, EventScore, Finish, SeasonRow, rank_season
from tournaments.ranking.slip import ENDINGS, Side, Slip, finish_order
from tournaments.ranking.standings import rank
from tournaments.ranking.tally import ByeRule, Entry, Round, Table

__all__ = [
    "BYES",
    "ENDINGS",
    "OUTCOMES",
    "SCHEMES",
    "SCHEME_TITLES",
    "SEASON_METHODS",
    "TIE_BREAKS",
    "ByeRule",
    "Cut",
    "Entry",
    "EventScore",
    "Finish",
    "Number",
    "Outcome",
    "Prize",
    "Round",
    "RoundScore",
    "Row",
    "Scheme",
    "SeasonRow",
    "Side",
    "SideScore",
    "Slip",
    "Table",
    "check_slip",
    "check_tie_breaks",
    "cut",
    "default_tie_breaks",
    "finish_order",
    "outlier_warning",
    "prizes",
    "rank",
    "rank_season",
    "rows_from_json",
    "rows_to_json",
    "score",
]
