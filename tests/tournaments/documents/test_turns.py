"""Documents are set one at a time, and one that is not made says why."""

import subprocess
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import islice
from threading import Event

import pytest

from tournaments.documents import Document, NoTurn, document, turns

PAGE, API = "/manage/test-cup/paper/slips.pdf", "/api/v1/events/test-cup/paper/slips.pdf"


def test_of_many_at_once_one_is_set_a_few_wait_and_the_rest_are_turned_away(monkeypatch):
    run, go_on, running, at_once = subprocess.run, Event(), [], []

    def slow_run(*arguments, **options):
        running.append(1)
        at_once.append(len(running))
        go_on.wait(30)
        worker = run(*arguments, **options)
        running.pop()
        return worker

    monkeypatch.setattr(subprocess, "run", slow_run)
    with ThreadPoolExecutor(8) as threads:
        asked = [threads.submit(Document("documents/base.typ", {}).pdf) for _ in range(8)]
        turned_away = list(islice(as_completed(asked), 8 - turns.MOST_IN_LINE))
        go_on.set()
    assert {type(each.exception()) for each in turned_away} == {NoTurn}
    assert [each.result()[:4] for each in asked if each not in turned_away] == [b"%PDF"] * turns.MOST_IN_LINE
    assert at_once == [1] * turns.MOST_IN_LINE


@pytest.fixture
def answers(event, signed_in, api):
    """Asks for a PDF on a page and through the API."""
    signed_in.raise_request_exception = api.raise_request_exception = False
    return lambda: (signed_in.get(PAGE), api.get(API))


def assert_explained(answers, status, reason):
    page, by_api = answers
    assert (page.status_code, by_api.status_code) == (status, status)
    assert reason in page.text
    assert reason in by_api.json()["detail"]


def test_who_waited_too_long_is_asked_to_come_back(answers, monkeypatch):
    monkeypatch.setattr(turns, "WAIT_SECONDS", 0)
    with turns.turn():
        refused = [answers() for _ in range(turns.MOST_IN_LINE)][-1]
    assert_explained(refused, 503, "Try again in a moment")
    assert [each["Retry-After"] for each in refused] == ["5", "5"]
    assert [each.status_code for each in answers()] == [200, 200]


@pytest.mark.parametrize(
    ("worker", "seconds", "reason"),
    [("import time; time.sleep(60)", 0.1, "took too long"), ("raise MemoryError", 60, "could not be made")],
)
def test_a_failure_is_explained_and_frees_the_turn(answers, tmp_path, worker, seconds, reason):
    (tmp_path / "worker.py").write_text(worker)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(document, "WORKER", tmp_path / "worker.py")
        patch.setattr(document, "SECONDS", seconds)
        assert_explained(answers(), 500, reason)
    assert [each.status_code for each in answers()] == [200, 200]
