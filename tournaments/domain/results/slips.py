"""What a slip means at one table of one event."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext

from tournaments import ranking
from tournaments.models import Event, Report, Round, Side, Stage, Table
from tournaments.ranking import Number, Slip


def checked(table: Table, slip: Slip) -> Slip:
    """The slip in its one written form. Refuses one that cannot have happened at this table."""
    event, stage = table.round.event, table.round.stage

    def check(slip: Slip, needs_winner: bool) -> Slip:
        win_first = event.rules_options["win"] == "first"
        return ranking.check_slip(slip, table.side_numbers, event.scheme, event.pawns_to_win, win_first, needs_winner)

    if stage.is_knock_out and stage.level_rule == Stage.LevelRule.SEED and not slip.order:
        slip = _levels_by_seed(table, check(slip, needs_winner=False))
    return check(slip, needs_winner=stage.is_knock_out)


def _levels_by_seed(table: Table, slip: Slip) -> Slip:
    if slip.ended == "no-show":
        return slip
    in_stage = table.round.stage.field.filter(entry__placements__table=table)
    seeds = dict(in_stage.values_list("entry__number", "seed"))
    levels = ranking.finish_order(slip, table.side_numbers)
    order = [side[0] for level in levels for side in sorted(level, key=lambda side: seeds.get(side[0], 0))]
    return replace(slip, order=tuple(order))


def too_early(code: str) -> str:
    """Says so if the slip with this code is good, but its round is not published yet."""
    round_ = Round.objects.filter(tables__code=code, published_at=None).first()
    return gettext("%(round)s is not published yet.") % {"round": round_} if round_ else ""


def outlier_warning(table: Table, slip: Slip) -> str:
    """A question to ask before entered points that look like a typing error are saved."""
    if not slip.points:
        return ""
    results = Report.objects.filter(table__round__event=table.round.event, state=Report.State.COUNTED)
    latest = results.exclude(table=table).order_by("-pk").values_list("slip", flat=True)[:100]
    warning = ranking.outlier_warning(slip, [points for other in latest for points in other.get("points", {}).values()])
    return warning.render(gettext) if warning else ""


@dataclass(frozen=True)
class SideLine:
    """One side of a table as a page shows it. Without a slip it has no figures."""

    side: Side
    outcome: str = ""
    pawns: int | None = None
    points: Number | None = None

    @property
    def won(self) -> bool:
        return self.outcome in (ranking.Outcome.WON, ranking.Outcome.NO_SHOW_WIN)

    @property
    def absent(self) -> bool:
        return self.outcome == ranking.Outcome.ABSENT

    @property
    def title(self) -> str:
        return gettext(ranking.OUTCOMES[ranking.Outcome(self.outcome)]) if self.outcome else ""


def side_lines(event: Event, table: Table, slip: Slip | None) -> list[SideLine]:
    if slip is None:
        return [SideLine(side) for side in table.sides]
    scores = ranking.score(slip, table.side_numbers, event.scheme)
    return [
        SideLine(side, score.outcome, slip.pawns.get(side.key), score.points)
        for side, score in zip(table.sides, scores, strict=True)
    ]


def describe(slip: Slip, table: Table | None = None) -> str:
    """Puts a slip in a few words: “De Kezers: 8, Full House: 6 (won inside the time)”.

    Without the table, its sides go by their numbers.
    """
    names = {side.key: side.name for side in table.sides} if table else {}

    def name(key: int) -> str:
        return names.get(key) or gettext("no. %(entry)s") % {"entry": key}

    parts = [f"{name(key)}: {score}" for key, score in (slip.points or slip.pawns).items()]
    parts += [gettext("%(side)s did not show up") % {"side": name(key)} for key in slip.absent]
    if slip.order:
        parts.append(gettext("%(side)s ahead") % {"side": name(slip.order[0])})
    if slip.ended in ("won", "time"):
        return f"{', '.join(parts)} ({gettext(ranking.ENDINGS[slip.ended]).lower()})"
    return ", ".join(parts)
