"""A knock-out stage as a picture: names, scores, and who goes on."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from tournaments import pairing
from tournaments.domain.entries.names import entry_names
from tournaments.domain.standings.snapshot import EventSnapshot
from tournaments.domain.standings.stage_ranking import stage_request
from tournaments.models import Event, Stage
from tournaments.ranking import Number, Slip


@dataclass(frozen=True)
class Line:
    """One side. While its entry is unknown, `name` says where it will come from."""

    entry: int | None
    name: str
    score: Number | None = None
    through: bool = False
    absent: bool = False


@dataclass(frozen=True)
class Game:
    title: str
    table: int | None
    is_bye: bool
    sides: list[Line]


@dataclass(frozen=True)
class BracketRound:
    title: str
    games: list[Game]


def stage_bracket(event: Event, stage: Stage, *, staff: bool = False) -> list[BracketRound]:
    """The rounds of a knock-out stage, for its picture.

    Held standings keep the last round's results from the public: they are the top places.
    """
    snapshot = EventSnapshot(event)
    played = snapshot.rounds_of(stage)
    if not played:
        return _before_the_draw(snapshot, stage)
    names = entry_names(event)
    tree = pairing.bracket(stage_request(snapshot, stage))

    def game(slot: pairing.Slot, slip: Slip | None, hidden: bool) -> Game:
        scores = (slip.pawns or slip.points or {}) if slip else {}
        through = () if hidden else slot.order[: slot.going_on]
        lines = [
            Line(
                berth.entry,
                names[berth.entry].name,
                scores.get(berth.entry),
                through=berth.entry in through,
                absent=slip is not None and berth.entry in slip.absent,
            )
            if berth.entry is not None
            else _open_line(berth)
            for berth in slot.sides
        ]
        return Game(slot.title.render(_), slot.table, slot.is_bye, lines)

    rounds = []
    for index, round_ in enumerate(tree):
        hidden = event.standings_held and not staff and index == len(tree) - 1
        tables = played[index].played.tables if index < len(played) and not hidden else ()
        slips: dict[int | None, Slip | None] = {table.number: table.slip for table in tables}
        games = [game(slot, slips.get(slot.table), hidden) for slot in round_.slots]
        rounds.append(BracketRound(round_.title.render(_), games))
    return rounds


def _before_the_draw(snapshot: EventSnapshot, stage: Stage) -> list[BracketRound]:
    """The shape that it will have, with seeds in place of names."""
    staying = sum(withdrawn is None for _number, withdrawn, _place in snapshot.entries)
    size = (min(staying, stage.qualifiers) or stage.qualifiers) if stage.qualifiers else staying
    seeds = tuple(pairing.Entrant(seed) for seed in range(1, size + 1))

    def line(berth: pairing.Berth) -> Line:
        return _open_line(berth) if berth.entry is None else Line(None, _("Seed %(seed)s") % {"seed": berth.entry})

    return [
        BracketRound(
            round_.title.render(_),
            [Game(slot.title.render(_), None, slot.is_bye, list(map(line, slot.sides))) for slot in round_.slots],
        )
        for round_ in pairing.bracket(replace(stage_request(snapshot, stage), field=seeds))
    ]


def _open_line(berth: pairing.Berth) -> Line:
    return Line(None, berth.origin.render(_) if berth.origin else "–")
