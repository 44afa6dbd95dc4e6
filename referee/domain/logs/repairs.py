"""Changes of one line that would remove a log's findings. One is only applied when somebody chooses it."""

from dataclasses import asdict
from functools import lru_cache

from django.utils.translation import gettext as _

from games import engine
from games.language import language
from games.log_text import read_under, with_repair
from referee.domain.logs import logs, protection
from referee.models import LogRevision, TableLog
from tournaments.domain.changes import changing
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.results.results import reload_published
from tournaments.models import Table
from tournaments.permissions import Actor


def repairs_of(log: TableLog) -> tuple[engine.Repair, ...]:
    """Gives the repairs of the log as it is now, likeliest first."""
    return _repairs(log.text, log.rules)


def described(repair: engine.Repair) -> dict[str, object]:
    """Gives the repair's fields, and the question that offers it."""
    return asdict(repair) | {"message": repair.message(language())}


@lru_cache(maxsize=8)
def _repairs(text: str, rules: engine.Rules) -> tuple[engine.Repair, ...]:
    """Remembered, because a log's page is opened many times."""
    game = read_under(text, rules)
    return tuple(engine.repairs(game, engine.replay(game)))


def apply_repair(table: Table, actor: Actor, repair: engine.Repair, *, expected: int | None) -> LogRevision:
    """Makes one of the log's repairs. From a referee it is a correction, and from the desk a new upload."""
    # The search comes first, so that nobody waits for it.
    searched = logs.require_log(table, expected)
    offered = repairs_of(searched)
    with changing(table.round.event, actor.name):
        reload_published(table)
        log = logs.require_log(table, searched.revision)
        if not protection.may_replace(log, actor):
            raise Conflict(_("Only a referee can replace this log."), "needs-referee")
        if repair not in offered or log.text != searched.text:
            raise BadInput(_("This is not one of the repairs that are offered for this log."))
        text = with_repair(log.text, repair)
        reason = _("Suggested repair of line %(line)s") % {"line": repair.line}
        write = logs.correct_log if actor.referees else logs.upload_log
        return write(table, actor.name, text, expected=expected, reason=reason)
