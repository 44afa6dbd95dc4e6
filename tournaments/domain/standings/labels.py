"""What stands beside a row of the standings, in the same words on a page and in whatever is shared."""

from django.utils.translation import gettext as _

from tournaments.domain.standings.final_places import FinalPlaces
from tournaments.formatting import figure
from tournaments.ranking import TIE_BREAKS, Outcome, RoundScore, Row

MEDALS = {1: "first", 2: "second", 3: "third"}
STARRED = (Outcome.BYE, Outcome.NO_SHOW_WIN, Outcome.ABSENT)
SIGNED = ("pawn-difference", "head-to-head")


def place_label(rank: int | None, shared: bool) -> str:
    return "–" if rank is None else f"{rank}=" if shared else str(rank)


def place_of(row: Row) -> str:
    return place_label(None if row.disqualified else row.rank, row.shared)


def medal_of(place: int | None) -> str:
    return MEDALS.get(place or 0, "quiet")


def remark_of(row: Row, places: FinalPlaces) -> str:
    adjusted = _("Adjusted by %(points)s") % {"points": figure(row.adjustment)} if row.adjustment else ""
    return " · ".join(filter(None, (places.remark(row), adjusted)))


def round_label(score: RoundScore) -> str:
    points = "…" if score.outcome == Outcome.NO_RESULT else figure(score.points)
    return f"{points}*" if score.outcome in STARRED else points


def tie_reason(row: Row) -> str:
    """The tie-breaks that part a row from those on equal points, with its figures: "Pawn difference: +5"."""
    deciding = (name for name in row.tie_breaks if name in (row.behind_on, row.ahead_on))
    return " · ".join(f"{_(TIE_BREAKS[name])}: {_signed(name, row.tie_breaks[name])}" for name in deciding)


def _signed(name: str, value: float | None) -> str:
    return f"+{figure(value)}" if name in SIGNED and value and value > 0 else figure(value)
