"""Takes a person's name out of stored logs: the one change that is ever made to their history."""

from collections import defaultdict
from collections.abc import Collection

from games.engine.tags import SET_UP, format_tag
from games.log_text import join_lines, split_lines, tag_of
from referee.models import Case, LogRevision, Ruling, SetAsideLog, SetAsideRevision, TableLog
from tournaments.domain.erasure.names import NameEraser
from tournaments.domain.erasure.person import Scene
from tournaments.entry_lists import name_key
from tournaments.models import Placement

SEATS = frozenset("ABCDEFGH")


def erase_from_logs(scene: Scene) -> None:
    """Erases from an event's logs, and from the lines that its cases quote. No line moves, so findings stay true."""
    if scene.eraser is None:
        return
    rows, person, elsewhere = scene.rows, scene.person, _LogEraser(scene.eraser)
    seated = defaultdict(set)
    for placement in rows[Placement]:
        seated[placement["table_id"]].add(placement["entry_id"])

    erasers: dict[int, _LogEraser] = {}
    for log in rows[TableLog]:
        entries = seated[log["table_id"]]
        if entries & scene.played:
            others = [person.others[key] for entry in entries for key in scene.people[entry] - person.ids]
            erasers[log["id"]] = _LogEraser(scene.eraser, others)
        elif not entries & scene.of_namesakes:
            erasers[log["id"]] = elsewhere
        if eraser := erasers.get(log["id"]):
            rows.set(TableLog, log, {"text": eraser.erased(log["text"])})
    for revision in rows[LogRevision]:
        if eraser := erasers.get(revision["log_id"]):
            rows.set(LogRevision, revision, {"added": eraser.erased(revision["added"])})
    # A log that was set aside may be of any table, so anybody in the event may have sat there.
    everybody = {key for people in scene.people.values() for key in people} - person.ids
    anywhere = _LogEraser(scene.eraser, [person.others[key] for key in everybody]) if scene.played else elsewhere
    for kept, column in ((SetAsideLog, "text"), (SetAsideRevision, "added")):
        for row in rows[kept]:
            rows.set(kept, row, {column: anywhere.erased(row[column])})
    for model, columns in ((Case, ["move_text"]), (Ruling, ["old_line", "new_line"])):
        for row in rows[model]:
            rows.set(model, row, {column: elsewhere.erased(row[column]) for column in columns})


class _LogEraser:
    """`others` are those with whom the person sat at this table. Without them, the person was not there."""

    def __init__(self, names: NameEraser, others: Collection[str] = ()) -> None:
        self.names = names
        self.others = [_words(other) for other in others]

    def erased(self, text: str) -> str:
        if not self.names.pattern.search(text) and not (self.others and "[" in text):
            return text
        lines = split_lines(text)
        erased = [self._line(line) for line in lines]
        return text if erased == lines else join_lines(erased)

    def _line(self, line: str) -> str:
        tag = tag_of(line)
        if tag and tag[0] in SEATS and self.others and not self._is_somebody_else(tag[1]):
            return f'[{tag[0]} ""]'
        if tag and tag[0] not in SET_UP and (value := self.names.erased(tag[1])) != tag[1]:
            return format_tag(tag[0], "" if tag[0] in SEATS else value)
        written, mark, comment = line.partition("#")
        return written + mark + self.names.erased(comment)

    def _is_somebody_else(self, typed: str) -> bool:
        """Recorders type first names and nicknames, so only a name that is plainly another player's is kept."""
        words = _words(typed)
        may_be_theirs = any(words <= _words(name) for name in self.names.names)
        return not may_be_theirs and any(words <= other for other in self.others)


def _words(name: str) -> set[str]:
    return {name_key(word) for word in name.split()}
