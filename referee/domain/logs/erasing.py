"""Takes a person's name out of stored logs: the one change that is ever made to their history."""

import re
from collections.abc import Collection

from django.db.models import Q

from games.engine.tags import SET_UP, format_tag
from games.log_text import join_lines, split_lines, tag_of
from referee.domain.logs.reading import players_by_seat
from referee.models import LogRevision, TableLog
from tournaments.domain.changes import assign, changing
from tournaments.entry_lists import name_key
from tournaments.models import Entry, Event, Player

BLANK = "…"


def erase_name(player: Player) -> None:
    """Call it while the player still has the name. No line moves, so findings keep their line numbers."""
    entries = Entry.objects.filter(Q(members__player=player) | Q(members__substitutions__player=player))
    for event in Event.objects.filter(entries__in=entries).distinct():
        with changing(event, "") as change:
            for log in event.logs.filter(table__placements__entry__in=entries).distinct():
                _erase_from(log, player)
                change.show()


def _erase_from(log: TableLog, player: Player) -> None:
    others = [other.name for other in players_by_seat(log.table).values() if other != player]
    eraser = _Eraser(player.name, others, log.rules.board.sections)
    assign(log, {"text": eraser.log_text(log.text)})
    changed = []
    for revision in log.revisions.all():
        erased = eraser.log_text(revision.added), eraser.prose(revision.reason), eraser.prose(revision.who)
        if erased != (revision.added, revision.reason, revision.who):
            revision.added, revision.reason, revision.who = erased
            changed.append(revision)
    LogRevision.objects.bulk_update(changed, ["added", "reason", "who"], 100)


class _Eraser:
    def __init__(self, name: str, others: Collection[str], seats: Collection[str]) -> None:
        self.words = _words(name)
        self.others = [_words(other) for other in others]
        self.seats = seats
        self.in_full = re.compile(r"(?<!\w)" + r"\s+".join(map(re.escape, name.split())) + r"(?!\w)", re.IGNORECASE)

    def prose(self, text: str) -> str:
        return self.in_full.sub(BLANK, text)

    def log_text(self, text: str) -> str:
        return join_lines(map(self._line, split_lines(text)))

    def _line(self, line: str) -> str:
        tag = tag_of(line)
        if tag and tag[0] in self.seats and not self._is_somebody_else(tag[1]):
            return f'[{tag[0]} ""]'
        if tag and tag[0] not in SET_UP and self.in_full.search(tag[1]):
            return format_tag(tag[0], self.prose(tag[1]))
        written, mark, comment = line.partition("#")
        return written + mark + self.prose(comment)

    def _is_somebody_else(self, typed: str) -> bool:
        """Recorders type first names and nicknames, so only a name that is plainly another player's is kept."""
        words = _words(typed)
        return not words <= self.words and any(words <= other for other in self.others)


def _words(name: str) -> set[str]:
    return {name_key(word) for word in name.split()}
