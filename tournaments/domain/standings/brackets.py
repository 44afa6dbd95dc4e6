"""A knock-out stage as a picture: names, scores, and who goes on."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from tournaments import pairing
from tournaments.domain.entries.names import Listing, entry_names
from tournaments.domain.standings.snapshot import EventSnapshot
from tournaments.domain.standings.stage_ranking import stage_request
from tournaments.domain.standings.visibility import Visibility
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
    withdrawn: bool = False


@dataclass(frozen=True)
class Game:
    """`note` explains a winner or a seat that the scores do not."""

    title: str
    table: int | None
    is_bye: bool
    sides: list[Line]
    note: str = ""


@dataclass(frozen=True)
class BracketRound:
    title: str
    games: list[Game]


def stage_bracket(event: Event, stage: Stage, *, staff: bool = False) -> list[BracketRound]:
    """The rounds of a knock-out stage, for its picture. A game whose result is secret has no winner in it."""
    snapshot, visibility = EventSnapshot(event), Visibility(event, staff)
    played = [visibility.played_round(each) for each in snapshot.rounds_of(stage)]
    if not played:
        return _before_the_draw(snapshot, stage)
    request = replace(stage_request(snapshot, stage), history=tuple(each.as_draw() for each in played))
    withdrawn = {number for number, withdrawn_at, _place in snapshot.entries if withdrawn_at}
    picture = _Picture(stage, entry_names(event), withdrawn)

    rounds = []
    for index, round_ in enumerate(pairing.bracket(request)):
        slips = {table.number: table.slip for each in played[index : index + 1] for table in each.played.tables}
        # As it looked before this round was drawn, which says who had earned each seat.
        follows_a_round = 0 < index < len(played)
        earned = (
            pairing.bracket(replace(request, history=request.history[:index]))[index] if follows_a_round else round_
        )
        seated = {berth.entry for slot in round_.slots for berth in slot.sides}
        games = [
            picture.game(slot, slips.get(slot.table or 0), [berth.entry for berth in due.sides], seated)
            for slot, due in zip(round_.slots, earned.slots, strict=True)
        ]
        rounds.append(BracketRound(round_.title.render(_), games))
    return rounds


@dataclass(frozen=True)
class _Picture:
    stage: Stage
    names: dict[int, Listing]
    withdrawn: set[int]

    def game(self, slot: pairing.Slot, slip: Slip | None, due: list[int | None], seated: set[int | None]) -> Game:
        """`due` are those who earned a seat here, and `seated` all who are in this round."""
        lines = [self._line(berth, slot, slip) for berth in slot.sides]
        strangers = [] if None in due else [line.name for line in lines if line.entry not in due]
        notes = [self._level_note(lines)]
        if strangers:
            notes.append(_("%(names)s: seated here by the organiser's decision.") % {"names": ", ".join(strangers)})
        else:
            lines += [
                Line(entry, self.names[entry].name, absent=True, withdrawn=entry in self.withdrawn)
                for entry in due
                if entry is not None and entry not in seated
            ]
        return Game(slot.title.render(_), slot.table, slot.is_bye, lines, " ".join(filter(None, notes)))

    def _line(self, berth: pairing.Berth, slot: pairing.Slot, slip: Slip | None) -> Line:
        if berth.entry is None:
            return _open_line(berth)
        return Line(
            berth.entry,
            self.names[berth.entry].name,
            (slip.pawns or slip.points or {}).get(berth.entry) if slip else None,
            through=berth.entry in slot.order[: slot.going_on],
            absent=slip is not None and berth.entry in slip.absent,
            withdrawn=berth.entry in self.withdrawn,
        )

    def _level_note(self, lines: list[Line]) -> str:
        beaten = {line.score for line in lines if not line.through and line.score is not None}
        if not any(line.through and line.score in beaten for line in lines):
            return ""
        if self.stage.level_rule == Stage.LevelRule.SEED:
            return _("A level game: the higher seed wins, unless the slip names a winner.")
        return _("A level game: the table played on or drew lots.")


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
