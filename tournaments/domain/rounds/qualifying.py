"""Who goes through from one stage to the next."""

from collections.abc import Collection, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments import pairing, ranking
from tournaments.domain.changes import assign, changing, reload
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.standings.snapshot import EventSnapshot
from tournaments.domain.standings.stage_ranking import rank_stage
from tournaments.formatting import short_list
from tournaments.models import Stage
from tournaments.ranking import Cut, Row


class TieAtCut(Conflict):
    def __init__(self, cut: Cut) -> None:
        message = _("Numbers %(entries)s are level, and only %(places)s can go through. Say who does.")
        super().__init__(message % {"entries": short_list(cut.level), "places": cut.places_left}, "tie-at-cut")
        self.cut = cut


def qualifiers(snapshot: EventSnapshot, stage: Stage) -> list[int]:
    """The seeding for a later stage. Groups send equal numbers, and then the best of those placed next."""
    ranked = rank_stage(snapshot, snapshot.stage(stage.number - 1), snapshot.rounds[-1].number)
    places = stage.qualifiers or len(ranked.rows)
    if not ranked.groups:
        return _best(ranked.rows, places, stage.chosen_at_cut)

    through = [_best(rows, places // len(ranked.groups), stage.chosen_at_cut) for rows in ranked.groups.values()]
    taken = {number for group in through for number in group}
    rest = [row for row in ranked.rows if row.entry not in taken]
    extra = _best(rest, places - len(taken), stage.chosen_at_cut)
    for group, rows in zip(through, ranked.groups.values(), strict=True):
        group += [row.entry for row in rows if row.entry in extra]
    overall = {row.entry: row.rank for row in ranked.rows}
    best_group_first = sorted(filter(None, through), key=lambda group: overall[group[0]])
    return list(pairing.crossed_seeds(best_group_first, places))


def _best(rows: Sequence[Row], places: int, chosen: Collection[int]) -> list[int]:
    cut = ranking.cut(rows, places)
    picked = [number for number in cut.level if number in chosen]
    if len(picked) != cut.places_left:
        raise TieAtCut(cut)
    return [*cut.through, *picked]


def open_tie(stage: Stage) -> Cut | None:
    snapshot = EventSnapshot(stage.event)
    if stage.number == 1 or not snapshot.rounds or snapshot.rounds[-1].stage != stage.number - 1:
        return None
    try:
        qualifiers(snapshot, stage)
    except TieAtCut as tie:
        return tie.cut
    return None


def settle_tie(stage: Stage, by: str, chosen: Collection[int], reason: str = "") -> None:
    """The organiser's answer to a tie at the cut, after a play-off or a lot."""
    with changing(stage.event, by) as change:
        reload(stage)
        tie = open_tie(stage)
        if tie is None:
            raise Conflict(_("There is no tie at the cut."))
        if len(set(chosen)) != tie.places_left or not set(chosen) <= set(tie.level):
            message = _("Choose exactly %(places)s of numbers %(entries)s.")
            raise BadInput(message % {"places": tie.places_left, "entries": short_list(tie.level)})
        assign(stage, {"chosen_at_cut": sorted(set(stage.chosen_at_cut).difference(tie.level).union(chosen))})
        change.log(gettext_noop("Tie at the cut settled"), before=list(tie.level), after=sorted(chosen), reason=reason)
        change.recount()
