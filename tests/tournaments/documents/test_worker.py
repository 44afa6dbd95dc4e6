"""Documents are set one at a time, and one that is not made says why."""

import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from tournaments.documents import Document, document

PAGE, API = "/manage/test-cup/paper/slips.pdf", "/api/v1/events/test-cup/paper/slips.pdf"


def test_documents_that_are_asked_for_at_once_are_all_set_one_after_the_other(monkeypatch):
    run, running, at_once = subprocess.run, [], []

    def counted_run(*arguments, **options):
        running.append(1)
        at_once.append(len(running))
        worker = run(*arguments, **options)
        running.pop()
        return worker

    monkeypatch.setattr(subprocess, "run", counted_run)
    with ThreadPoolExecutor(4) as threads:
        asked = [threads.submit(Document("documents/base.typ", {}).pdf) for _ in range(4)]
    assert [each.result()[:4] for each in asked] == [b"%PDF"] * 4
    assert at_once == [1] * 4


@pytest.fixture
def answers(event, signed_in, api):
    """Asks for a PDF on a page and through the API."""
    signed_in.raise_request_exception = api.raise_request_exception = False
    return lambda: (signed_in.get(PAGE), api.get(API))


def assert_explained(answers, reason):
    page, by_api = answers
    assert (page.status_code, by_api.status_code) == (500, 500)
    assert reason in page.text
    assert reason in by_api.json()["detail"]


@pytest.mark.parametrize(
    ("worker", "seconds", "reason"),
    [("import time; time.sleep(60)", 0.1, "took too long"), ("raise MemoryError", 60, "could not be made")],
)
def test_a_failure_is_explained_and_frees_the_turn(answers, tmp_path, worker, seconds, reason):
    (tmp_path / "worker.py").write_text(worker)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(document, "WORKER", tmp_path / "worker.py")
        patch.setattr(document, "SECONDS", seconds)
        assert_explained(answers(), reason)
    assert [each.status_code for each in answers()] == [200, 200]
