"""What stands beside a row of the standings, in the same words on a page and in whatever is shared."""

from collections.abc import Sequence
from typing import Protocol

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.domain.standings.final_places import FinalPlaces
from tournaments.formatting import figure
from tournaments.ranking import TIE_BREAKS, Outcome, RoundScore, Row

MEDALS = {1: "first", 2: "second", 3: "third"}
STARRED = (Outcome.BYE, Outcome.NO_SHOW_WIN, Outcome.ABSENT)
SIGNED = ("pawn-difference", "head-to-head")
# These titles name a rule, and would read wrongly before a figure.
FIGURE_TITLES = TIE_BREAKS | {
    "fewest-conceded": gettext_noop("Pawns conceded"),
    "play-off": gettext_noop("Place after a play-off or lot"),
}
MEANINGS = {
    "pawn-difference": gettext_noop("Pawn difference: own pawns home less those of the opponents."),
    "fewest-conceded": gettext_noop("Pawns conceded: those that the opponents brought home. Fewer is better."),
    "opponents-points": gettext_noop("Opponents' points: all the opponents' points together. More is better."),
    "head-to-head": gettext_noop("Head to head: games won less games lost against each other."),
}


class Placed(Protocol):
    """A row as it is shown."""

    @property
    def place(self) -> str: ...
    @property
    def parted_by(self) -> tuple[str, ...]: ...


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


def parted_by(row: Row) -> tuple[str, ...]:
    """The tie-breaks that part a row from its neighbours on equal points, in the order in which they count."""
    if row.disqualified:
        return ()
    return tuple(name for name in row.tie_breaks if name in (row.behind_on, row.ahead_on))


def tie_reasons(row: Row) -> list[str]:
    """Those tie-breaks with the row's figures: "Pawn difference: +5"."""
    return [f"{_(FIGURE_TITLES[name])}: {_signed(name, row.tie_breaks[name])}" for name in parted_by(row)]


def about_ties(lines: Sequence[Placed]) -> list[str]:
    """Explains the tie-breaks and the shared places that occur in these lines, and no others."""
    used = {name for line in lines for name in line.parted_by}
    sentences = [_("On equal points, what decided stands under the name.")] if used else []
    sentences += [_(meaning) for name, meaning in MEANINGS.items() if name in used]
    if any(line.place.endswith("=") for line in lines):
        sentences.append(_("A place with = is shared."))
    return sentences


def _signed(name: str, value: float | None) -> str:
    return f"+{figure(value)}" if name in SIGNED and value and value > 0 else figure(value)
