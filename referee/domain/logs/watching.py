"""What the public sees of games: featured tables as they are played, and finished games where that is allowed."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games import engine
from games.descriptions import describe_state, describe_step
from games.language import language
from games.picture import Scene
from games.replay import Replay
from games.running import running_game
from games.seating import Seating
from referee.domain.logs.logs import find_log
from referee.domain.logs.reading import drawn_seating, seating_of
from referee.models import RecorderLink, TableLog
from tournaments.domain.changes import assign, changing
from tournaments.domain.results.results import reload_published
from tournaments.domain.standings.visibility import Visibility
from tournaments.models import Event, Report, Table
from tournaments.models.rounds import TableQuerySet


def feature_table(table: Table, by: str, featured: bool) -> None:
    with changing(table.round.event, by) as change:
        reload_published(table)
        _before, after = assign(table, {"featured": featured})
        if after:
            change.log(gettext_noop("Table featured") if featured else gettext_noop("Table no longer featured"), table)


def public_tables(event: Event) -> TableQuerySet:
    """Those that can be followed or replayed. Each says in `has_result` whether its game is over."""
    counted = Report.objects.filter(table=OuterRef("pk"), state=Report.State.COUNTED)
    shown = Q(featured=True, has_result=False) | Q(featured=True, log__isnull=False)
    if event.public_replays:
        shown |= Q(has_result=True, log__isnull=False)
    tables = Visibility(event).tables(Table.objects.published().filter(round__event=event))
    return tables.annotate(has_result=Exists(counted)).filter(shown)


def is_in_play(table: Table) -> bool:
    """Whether the game may still be going on, so that its players must read no cards.

    A `time` in the log can be undone, so it takes a result to end a game. That may have been typed for the wrong
    table, so a game that is being recorded must have ended in its log too, until the next round.
    """
    if table.result is None:
        return True
    event = table.round.event
    if not table.verification or event.finished_at or not RecorderLink.objects.filter(table=table).exists():
        return False
    log = find_log(table)
    return log is not None and event.current_round == table.round and log.running().state.ended == "open"


def may_replay(table: Table) -> bool:
    event = table.round.event
    return event.public_replays and not is_in_play(table) and Visibility(event).shows(table)


def replay_of(log: TableLog, revision: int | None = None) -> Replay:
    """With hands and chances, so not for its teams while it `is_in_play`, nor for the public unless `may_replay`."""
    game = log.game(revision)
    return Replay(game, seating_of(log.table, game), language(), with_chances=True)


@dataclass(frozen=True)
class Glance:
    """What one who walks up to the table sees. It has no earlier moves, since those would count the cards."""

    seating: Seating
    scene: Scene
    moves: int
    told: str
    outlook: str
    home: tuple[int, ...] | None
    ended: str


def glance(table: Table, log: TableLog | None) -> Glance:
    rules = table.rules
    game = running_game(log.text if log else "", rules)
    seating = seating_of(table, game.head) if log else drawn_seating(table)
    state = game.state
    if last := game.moments[-1].step:
        scene, told = Scene.after(rules, last), describe_step(rules, last, seating, show_hands=False)
    else:
        scene, told = Scene.at(rules, state), _("No move has been recorded yet.")
    home = engine.pawns_home(rules, state.position) if state.position else None
    return Glance(seating, scene, len(game.numbers), told, describe_state(state, seating), home, state.ended)
