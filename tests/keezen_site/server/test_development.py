"""`keezen dev`, on a copy of the code that the test can edit."""

import shutil
import sys
from contextlib import closing, suppress
from itertools import count

import pytest

from tests.services import ROOT, Installation, wait_for

pytestmark = pytest.mark.server


def text_at(server, path):
    """Nothing while the server starts again."""
    with suppress(OSError), server.fetch(path) as response:
        return response.read().decode()
    return ""


@pytest.fixture
def checkout(tmp_path):
    copy = tmp_path / "checkout"
    for name in ("keezen_site", "games", "tournaments", "referee", "templates"):
        shutil.copytree(ROOT / name, copy / name)
    shutil.copy(ROOT / "manage.py", copy)
    return copy


def edit(path, old, new):
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def test_it_reloads_shows_tracebacks_outlives_a_syntax_error_and_has_data_of_its_own(checkout, tmp_path):
    with closing(Installation(tmp_path / "installation", [sys.executable, str(checkout / "manage.py")])) as installed:
        del installed.env["KEEZEN_DATA"]
        installed.env |= {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1"}
        server = installed.develop()
        assert "/join/" in server.output
        assert "Keezen-development" in server.output
        installed.env["KEEZEN_DATA"] = str(next(tmp_path.rglob("Keezen-development")))
        assert "Stop it first" in installed.run("restore", "backup.zip", check=False).stderr
        assert "--felt" in text_at(server, "/static/keezen/keezen.css")

        def until(condition):
            def has_reloaded():
                # A change from before the reloader's first look goes unnoticed, so it is made again now and then.
                if next(looks) % 100 == 99:
                    changed.touch()
                return condition()

            looks = count()
            wait_for(has_reloaded, "a reload")

        changed = checkout / "keezen_site" / "urls.py"
        edit(changed, '"ok"', "1 / 0")
        until(lambda: "ZeroDivisionError" in text_at(server, "/healthz"))
        assert "Content-Security-Policy" not in server.fetch("/healthz").headers
        assert "Content-Security-Policy" in server.fetch("/login/").headers

        edit(changed, "1 / 0", "1 / /")
        until(lambda: "SyntaxError" in server.output)
        edit(changed, "1 / /", '"mended"')
        until(lambda: text_at(server, "/healthz") == "mended")
