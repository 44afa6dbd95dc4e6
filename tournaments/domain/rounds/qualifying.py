"""Who goes through from one stage to the next."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments import pairing, ranking
from tournaments.domain.changes import assign, changing, reload
from tournaments.domain.errors import BadInput, Conflict, changed_meanwhile
from tournaments.domain.rounds.publishing import discard_draft, take_back_round
from tournaments.domain.rounds.schedule import next_stage
from tournaments.domain.standings.read import stored_ranking
from tournaments.domain.standings.snapshot import EventSnapshot
from tournaments.domain.standings.stage_ranking import StageRanking, rank_stage
from tournaments.formatting import short_list
from tournaments.models import Event, Stage
from tournaments.ranking import Cut, Row


class TieAtCut(Conflict):
    def __init__(self, cut: Cut) -> None:
        message = _("Numbers %(entries)s are level, and only %(places)s can go through. Say who does.")
        super().__init__(message % {"entries": short_list(cut.level), "places": cut.places_left}, "tie-at-cut")
        self.cut = cut


def qualifiers(snapshot: EventSnapshot, stage: Stage) -> list[int]:
    """The seeding for a later stage. Raises TieAtCut while the organiser has yet to settle a tie."""

    def choose(tie: Cut) -> list[int]:
        if chosen := chosen_in(stage, tie):
            return chosen
        raise TieAtCut(tie)

    return _seeding(_ranked_before(snapshot, stage), stage, choose)


def chosen_in(stage: Stage, tie: Cut) -> list[int]:
    """Whom the organiser let through on this tie. Empty while it is open."""
    picked = [number for number in tie.level if number in stage.chosen_at_cut]
    return picked if len(picked) == tie.places_left else []


def _ranked_before(snapshot: EventSnapshot, stage: Stage) -> StageRanking:
    before = snapshot.stage(stage.number - 1)
    return rank_stage(snapshot, before, snapshot.rounds_of(before)[-1].number)


def _seeding(ranked: StageRanking, stage: Stage, choose: Callable[[Cut], list[int]]) -> list[int]:
    """Groups send equal numbers, and then the best of those placed next. `choose` answers a tie at a cut."""

    def best(rows: Sequence[Row], places: int) -> list[int]:
        cut = ranking.cut(rows, places)
        return [*cut.through, *(choose(cut) if cut.level else ())]

    places = stage.qualifiers or len(ranked.rows)
    if not ranked.groups:
        return best(ranked.rows, places)

    through = [best(rows, places // len(ranked.groups)) for rows in ranked.groups.values()]
    taken = {number for group in through for number in group}
    rest = [row for row in ranked.rows if row.entry not in taken]
    extra = best(rest, places - len(taken))
    for group, rows in zip(through, ranked.groups.values(), strict=True):
        group += [row.entry for row in rows if row.entry in extra]
    overall = {row.entry: row.rank for row in ranked.rows}
    best_group_first = sorted(filter(None, through), key=lambda group: overall[group[0]])
    return list(pairing.crossed_seeds(best_group_first, places))


@dataclass(frozen=True)
class Qualification:
    """Who goes through to a later stage by the results as they are now, set against those who were drawn in it.

    `ties` are those at the cut, settled or not. `due` have qualified but were not drawn, and `not_due` the reverse.
    """

    stage: Stage
    is_drawn: bool
    ties: list[Cut]
    due: list[int]
    not_due: list[int]

    @property
    def open_ties(self) -> list[Cut]:
        return [tie for tie in self.ties if not chosen_in(self.stage, tie)]

    @property
    def affected(self) -> list[int]:
        """Those whom the draw passed over although they have qualified, or whom it parted although they are level."""
        level = (number for tie in self.open_ties for number in tie.level) if self.is_drawn else ()
        return sorted({*self.due, *level})

    @property
    def needs_decision(self) -> bool:
        return bool(self.affected) and self.affected != self.stage.waived_qualifiers


def qualifications(event: Event) -> list[Qualification]:
    """One for each later stage that has been drawn or comes next."""
    stages = list(event.stages.filter(number__gt=1))
    following = next_stage(event) if stages else None
    return [
        qualification(stage)
        for stage in stages
        if stage.played_rounds.exists() or (following and following.stage == stage)
    ]


def qualification(stage: Stage) -> Qualification:
    event = stage.event
    if not event.rounds.filter(stage__number=stage.number - 1, published_at__isnull=False).exists():
        return Qualification(stage, False, [], [], [])
    stored = stored_ranking(event).stages.get(stage.number - 1) if event.standings_are_current else None
    ranked = stored or _ranked_before(EventSnapshot(event), stage)
    drawn = set(stage.field.values_list("entry__number", flat=True)) if stage.played_rounds.exists() else set()
    ties: list[Cut] = []

    def choose(tie: Cut) -> list[int]:
        ties.append(tie)
        return chosen_in(stage, tie) or sorted(tie.level, key=lambda number: number not in drawn)[: tie.places_left]

    def as_when_drawn(rows: list[Row]) -> list[Row]:
        """A finalist who withdraws afterwards has still qualified."""
        return [row._replace(withdrawn=False) if row.entry in drawn else row for row in rows]

    groups = {name: as_when_drawn(rows) for name, rows in ranked.groups.items()}
    through = set(_seeding(StageRanking(as_when_drawn(ranked.rows), groups), stage, choose))
    return Qualification(stage, bool(drawn), ties, sorted(through - drawn) if drawn else [], sorted(drawn - through))


def open_tie(stage: Stage) -> Cut | None:
    """The first tie that keeps this stage from being drawn."""
    return None if has_begun(stage) else next(iter(qualification(stage).open_ties), None)


def has_begun(stage: Stage) -> bool:
    return stage.played_rounds.filter(published_at__isnull=False).exists()


def settle_tie(stage: Stage, by: str, chosen: Collection[int], reason: str = "") -> None:
    """The organiser's answer to a tie at the cut, after a play-off or a lot.

    It can be changed until the stage is published, which throws a draft away.
    """
    with changing(stage.event, by) as change:
        reload(stage)
        now = qualification(stage)
        if not now.ties or has_begun(stage):
            raise Conflict(_("There is no tie at the cut."))
        candidates = [*now.open_ties, *now.ties]
        tie = next((tie for tie in candidates if set(chosen) <= set(tie.level)), candidates[0])
        if len(set(chosen)) != tie.places_left or not set(chosen) <= set(tie.level):
            message = _("Choose exactly %(places)s of numbers %(entries)s.")
            raise BadInput(message % {"places": tie.places_left, "entries": short_list(tie.level)})
        if set(chosen) == set(chosen_in(stage, tie)):
            return
        for draft in stage.played_rounds.all():
            discard_draft(draft, by)
        assign(stage, {"chosen_at_cut": sorted(set(stage.chosen_at_cut).difference(tie.level).union(chosen))})
        change.log(gettext_noop("Tie at the cut settled"), before=list(tie.level), after=sorted(chosen), reason=reason)
        change.recount()


def keep_field(stage: Stage, by: str, seen: Collection[int] | None = None, reason: str = "") -> None:
    """Lets a stage go on with those who were drawn, although others have qualified since.

    `seen` is the `affected` that the organiser decided on.
    """
    with changing(stage.event, by) as change:
        reload(stage)
        now = qualification(stage)
        if seen is not None and sorted(seen) != now.affected:
            raise changed_meanwhile("stale")
        if now.needs_decision:
            assign(stage, {"waived_qualifiers": now.affected})
            change.log(gettext_noop("Stage goes on with those who were drawn"), after=now.affected, reason=reason)


def draw_of(stage: Stage) -> int:
    """A number that differs each time that the stage's first round is drawn, and is 0 until then."""
    first = stage.played_rounds.order_by("number").first()
    return first.pk if first else 0


def take_back_stage(stage: Stage, by: str, seen: int | None = None, reason: str = "") -> None:
    """Removes the rounds of this stage, so that it can be drawn again. Refuses once anything was played in them.

    `seen` is the `draw_of` the stage that the organiser was looking at.
    """
    event = stage.event
    with changing(event, by):
        reload(stage)
        if seen not in (None, draw_of(stage)):
            raise changed_meanwhile("stale")
        for round_ in event.rounds.filter(stage__number__gte=stage.number).order_by("-number"):
            take_back_round(round_, by, reason)
            discard_draft(round_, by)
        assign(stage, {"waived_qualifiers": []})
