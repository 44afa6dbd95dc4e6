"""Lets the code under test commit inside the transaction that the test rolls back."""

from django.db import transaction


def emulate_commits(monkeypatch):
    """Runs `on_commit` callbacks when the outermost `atomic` that is opened from now on ends well.

    Django would hold them until the test's own transaction commits, which it never does, so no task would run.
    """
    waiting = []  # the callbacks of each open block
    enter, leave = transaction.Atomic.__enter__, transaction.Atomic.__exit__

    def on_commit(callback):
        if waiting:
            waiting[-1].append(callback)
        else:
            callback()

    def entering(atomic):
        enter(atomic)
        waiting.append([])

    def leaving(atomic, error_type, error, traceback):
        callbacks = waiting.pop()
        commits = error_type is None and not transaction.get_rollback()
        leave(atomic, error_type, error, traceback)
        for callback in callbacks if commits else ():
            on_commit(callback)

    monkeypatch.setattr(transaction, "on_commit", on_commit)
    monkeypatch.setattr(transaction.Atomic, "__enter__", entering)
    monkeypatch.setattr(transaction.Atomic, "__exit__", leaving)
