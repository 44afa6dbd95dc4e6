"""A page of a log's history is right, and reads only what it shows."""

import random
from contextlib import suppress

from django.db.models.signals import post_init

from referee.domain.logs import logs, protection
from referee.domain.logs.history import LINES_SHOWN, History
from referee.models import LogRevision
from tests.helpers import BY
from tests.referee.logs.games import addresses
from tournaments.domain.errors import Conflict


def write_at_random(table, chance, times):
    def lines():
        return [f"A fold {chance.randint(2, 10)}" for _ in range(chance.randint(1, 9))]

    def spliced():
        text = logs.find_log(table).text.splitlines()
        at = chance.randint(0, len(text))
        return "\n".join(text[:at] + lines() + text[at + chance.randint(0, 9) :])

    writes = [
        *[lambda: logs.append_lines(table, chance.choice([BY, BY, "Els"]), lines(), expected=None)] * 4,
        lambda: logs.undo_line(table, BY, expected=None),
        lambda: logs.correct_log(table, BY, spliced(), expected=None, reason="Misread"),
        lambda: logs.upload_log(table, BY, spliced()),
    ]
    logs.upload_log(table, BY, "\n".join(lines()))
    for _ in range(times):
        with suppress(Conflict):
            chance.choice(writes)()
        yield logs.find_log(table)


def test_every_page_shows_what_a_replay_of_all_revisions_gives(table):
    *_earlier, log = write_at_random(table, random.Random(1), 60)
    text, edits = [], []
    for revision in log.revisions.all():
        removed = revision.apply(text)
        shown = removed[:LINES_SHOWN] + ["…"] * (len(removed) > LINES_SHOWN)
        is_in_a_run = edits and revision.kind == edits[0][1].kind == "line" and revision.who == edits[0][1].who
        edits.insert(0, (edits.pop(0)[0] if is_in_a_run else revision.number, revision, shown))
    history = History(log)
    pages = [history[start : start + 7] for start in range(0, len(history), 7)]
    assert [(edit.first_number, edit.revision, edit.removed) for page in pages for edit in page] == edits


def test_a_referees_lines_are_found_without_the_revisions_before_them(table):
    for log in write_at_random(table, random.Random(2), 25):
        assert protection.has_referees_say(log) == any(origin.is_correction for origin in protection.origins(log))


def test_the_page_reads_no_more_revisions_as_the_history_grows(signed_in, table):
    def revisions_read():
        for _ in range(25):
            logs.append_lines(table, BY, ["A K start"], expected=None)
            logs.undo_line(table, BY, expected=None)
        read = []

        def count(**_signal):
            read.append(1)

        post_init.connect(count, LogRevision)
        assert "<del><code>A K start" in signed_in.get(addresses(table)[0] + "log/").text
        post_init.disconnect(count, LogRevision)
        return len(read)

    logs.start_log(table, BY, dealer="D")
    assert revisions_read() == revisions_read() == revisions_read()
