"""Loads the example events, with simulated move logs and some work for the referee."""

import re
from dataclasses import replace
from decimal import Decimal
from itertools import count

from django.db import transaction
from django.utils.translation import gettext as _

from games import engine
from referee.domain.cases.calls import call_referee
from referee.domain.cases.cases import open_case
from referee.domain.cases.evidence import Evidence
from referee.domain.cases.rulings import Order, give_ruling
from referee.domain.conduct.notes import note_offence
from referee.domain.conduct.spot_checks import draw_spot_checks, mark_checked
from referee.domain.logs.logs import append_lines, set_tags, upload_log
from referee.domain.logs.reading import drawn_seating
from referee.domain.logs.verification import outcome
from referee.domain.logs.watching import feature_table
from referee.domain.recording.recording import recorder
from referee.domain.recording.self_recording import join_recording
from referee.domain.recording.table_penalties import answer_penalty
from referee.models import ConductNote, Ruling
from tournaments.demo.championship import invented_slip, load_championship, load_dog_qualifier
from tournaments.demo.history import load_history
from tournaments.demo.photos import slip_photo
from tournaments.demo.season import load_season
from tournaments.domain.changes import reload
from tournaments.domain.events.settings import update_event
from tournaments.domain.hall.clock import start_clock
from tournaments.domain.photos.photos import add_photo
from tournaments.models import Event, Organisation, Photo, Round, Table
from tournaments.ranking import Slip

ROUND_IN_PLAY = 3
TABLES_WITH_A_LOG = 3
TABLES_STILL_PLAYING = (1, 5, 8, 11)
# This table's slip has a pawn fewer than its log.
DISPUTED_TABLE = 2
# This table's log was typed from a sheet, with one square miscopied.
MISCOPIED_TABLE = 3
# Here the referee deducted points, and took that back.
SETTLED_TABLE = 4
# So that the round in play has a table that its log bears out.
VERIFIED_TABLE = 10
TABLES_WITH_A_PHOTO = (DISPUTED_TABLE, 6, 7)
# A player here has a second note, for which the ladder proposes a warning.
NOTED_TABLE = 8
# Late enough in a game for a miscount to matter.
MISCOUNT_AFTER = 160


def load_demo(organisation: Organisation, by: str) -> Event:
    """The championship in mid-play. If the organisation still has one from an earlier time, that is it."""
    with transaction.atomic():
        Organisation.objects.select_for_update(no_key=True).get(pk=organisation.pk)
        if loaded := organisation.events.filter(simulated=True, finished_at=None).first():
            return loaded
        if not organisation.events.filter(simulated=True).exists():
            load_history(load_season(organisation, by), by)
            load_dog_qualifier(organisation, by, lambda table: _play_to_the_end(table, by))
        event = load_championship(organisation, by, lambda table: _play(table, by))
        _make_work(event, by)
    return event


def _play(table: Table, by: str) -> Slip | None:
    in_play = table.round.number == ROUND_IN_PLAY
    if in_play and table.number in TABLES_STILL_PLAYING:
        return None
    slip = _play_to_the_end(table, by, in_play and table.number == MISCOPIED_TABLE)
    if in_play and table.number == DISPUTED_TABLE and slip:
        loser = min(slip.pawns, key=slip.pawns.__getitem__)
        return replace(slip, pawns={**slip.pawns, loser: abs(slip.pawns[loser] - 1)})
    return slip


def _play_to_the_end(table: Table, by: str, is_miscopied: bool = False) -> Slip | None:
    if table.number > TABLES_WITH_A_LOG and (table.round.number, table.number) != (ROUND_IN_PLAY, VERIFIED_TABLE):
        return invented_slip(table)
    game = _simulated_game(table)
    upload_log(table, by, _miscopied(engine.write(game)) if is_miscopied else engine.write(game))
    return outcome(table, engine.replay(game))


def _miscopied(text: str) -> str:
    """Turns the first 7 that ends a plain move into a 1, as happens with handwriting."""
    return re.sub(r"^(\w [2-9] \w+-\w)7$", r"\g<1>1", text, count=1, flags=re.MULTILINE)


def _simulated_game(table: Table, lines: int | None = None) -> engine.Game:
    game = engine.simulate(table.rules, f"{table.round.number}.{table.number}", lines)
    return replace(game, tags={**game.tags, **drawn_seating(table).as_tags()})


def _make_work(event: Event, by: str) -> None:
    round_ = event.rounds.get(number=ROUND_IN_PLAY)
    start_clock(round_, by)
    tables = {table.number: table for table in round_.tables.with_details()}

    top, calling, recording = (tables[number] for number in TABLES_STILL_PLAYING[:3])
    game = _simulated_game(top, lines=90)
    upload_log(top, by, engine.write(replace(game, lines=game.lines[:-1], result=None)))
    feature_table(top, by, True)
    _record_at_the_table(recording)
    _dispute_a_miscount(calling, by)
    call_referee(calling, calling.sides[0].name)
    _rule_and_take_back(tables[SETTLED_TABLE], by)
    _walk_the_hall(round_, tables, by)
    disputed = tables[DISPUTED_TABLE]
    entry = disputed.sides[1].entries[0]
    open_case(disputed, entry.name, _("We think that the pawns were miscounted on the slip."), entry=entry)


def _dispute_a_miscount(table: Table, by: str) -> None:
    """The game has stopped at a move that went one square too far, and so captured a pawn."""
    games = (engine.simulate(table.rules, seed) for seed in count())
    miscounts = (
        (game, move, line)
        for game in games
        for move, step in enumerate(engine.step_through(game).steps, 1)
        if move > MISCOUNT_AFTER and (line := _one_square_too_far(table.rules, step))
    )
    game, move, line = next(miscounts)
    tags = {**game.tags, **drawn_seating(table).as_tags()}
    upload_log(table, by, engine.write(replace(game, lines=[*game.lines[: move - 1], line], tags=tags, result=None)))
    entry = table.sides[line.seat in table.rules.sides[0]].entries[0]
    open_case(table, entry.name, _("They moved one square too far, and captured our pawn."), move=move, entry=entry)


def _one_square_too_far(rules: engine.Rules, step: engine.Step) -> engine.Line | None:
    """The same move with one step more, if an opponent stands there."""
    line, position = step.line, step.before.position
    if position is None or line.card not in ("5", "6", "8", "9", "10"):
        return None
    [(origin, target)] = line.move.parts
    if target not in rules.board.index:
        return None
    further = rules.board.targets(line.seat, target, 1)[-1]
    if position.pawns.get(further, line.seat) in rules.side_of(line.seat):
        return None
    return line._replace(move=engine.Move(((origin, further),)))


def _record_at_the_table(table: Table) -> None:
    """The players are recording their own game, and have just agreed on a penalty."""
    links = [join_recording(table, side.entries[0]) for side in table.sides]
    game, by = _simulated_game(table, lines=40), recorder(by_players=True)
    set_tags(table, by, {"Dealer": game.dealer}, expected=None)
    written = append_lines(table, by, game.lines[:-1], expected=None)
    for link in links:
        answer_penalty(link, "B", "accept", expected=written.number)


def _walk_the_hall(round_: Round, tables: dict[int, Table], by: str) -> None:
    house_rules = (_("No drinks on the table."), _("Phones are on silent."))
    update_event(round_.event, by, house_rules="\n".join(house_rules))
    for table in (tables[number] for number in TABLES_WITH_A_PHOTO):
        assert table.result is not None
        add_photo(table, by, slip_photo(table, table.result.as_slip), Photo.Subject.SLIP)
    noted = tables[NOTED_TABLE]
    for offence in (ConductNote.Offence.HESITATING, ConductNote.Offence.CARD_BACK):
        note_offence(noted, by, noted.sides[0].entries[0].number, 1, offence)
    mark_checked(draw_spot_checks(round_, by, 2)[0], by)


def _rule_and_take_back(table: Table, by: str) -> None:
    complainant, accused = (side.entries[0] for side in table.sides)
    case = open_case(table, complainant.name, _("The other team came to the table late."), entry=complainant)
    for order in (
        Order(Ruling.Kind.DEDUCT, _("They were ten minutes late."), entry=accused.number, points=Decimal(2)),
        Order(Ruling.Kind.TAKE_BACK, _("The desk had sent them to the wrong table."), supersedes=1),
    ):
        reload(table)
        give_ruling(case, by, order, Evidence(table).seen)
