"""run.py and the macOS launchers, in a made-up checkout whose requirements need no network."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.services import ROOT

pytestmark = pytest.mark.server

REPORT = "import sys, made_up; print(made_up.VERSION, *sys.argv[1:]); sys.exit(3 if 'fail' in sys.argv else 0)\n"
needs_sh = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")


def require(checkout, version):
    wheel = checkout / f"made_up-{version}-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as files:
        about = f"made_up-{version}.dist-info"
        files.writestr("made_up.py", f"VERSION = {version}\n")
        files.writestr(f"{about}/METADATA", f"Metadata-Version: 2.1\nName: made-up\nVersion: {version}\n")
        files.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        files.writestr(f"{about}/RECORD", "")
    (checkout / "requirements" / "base.txt").write_text(f"--no-index\n{wheel.as_uri()}\n", encoding="utf-8")
    return wheel


def run(checkout, *arguments):
    return subprocess.run([sys.executable, checkout / "run.py", *arguments], capture_output=True, text=True)


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run") / "my keezen"
    (folder / "keezen_site").mkdir(parents=True)
    (folder / "requirements").mkdir()
    launchers = ("Start Keezen.command", "Wachtwoord vergeten.command")
    for name in ("run.py", *launchers, "keezen_site/__init__.py", "keezen_site/bootstrap.py"):
        shutil.copy(ROOT / name, folder / name)
    (folder / "manage.py").write_text(REPORT, encoding="utf-8")
    wheel = require(folder, 1)
    first = run(folder, "token", "Anna")
    assert (first.stdout, "Installing" in first.stderr) == ("1 token Anna\n", True), first.stderr
    wheel.unlink()
    return folder


def test_later_runs_install_nothing_and_pass_on_arguments_and_status(checkout):
    runs = [run(checkout, *arguments) for arguments in ([], ["--lan"], ["fail"])]
    assert [(done.stdout.split()[1:], done.stderr, done.returncode) for done in runs] == [
        (["serve"], "", 0),
        (["serve", "--lan"], "", 0),
        (["fail"], "", 3),
    ]


def test_a_failed_or_interrupted_update_keeps_the_working_environment(checkout):
    before = run(checkout).stdout
    require(checkout, 2).unlink()
    # As a power cut in the middle of an update leaves it.
    (checkout / ".venv").rename(checkout / ".venv-previous")
    (checkout / ".venv").mkdir()

    failed = run(checkout)
    assert (failed.stdout, failed.returncode) == (before, 0)
    assert "The update failed" in failed.stderr

    require(checkout, 2)
    assert run(checkout).stdout == "2 serve\n"
    assert not (checkout / ".venv-previous").exists()


def test_an_old_python_is_told_what_it_needs():
    as_old = "import runpy, sys; sys.version_info = (3, 9, 2); runpy.run_path('run.py', run_name='__main__')"
    done = subprocess.run([sys.executable, "-c", as_old], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 1
    assert "needs Python 3.11 or newer; this is Python 3.9" in done.stderr


@needs_sh
@pytest.mark.parametrize(
    ("launcher", "has_python", "said"),
    [
        ("Start Keezen", True, "serve --lan --open\n"),
        ("Wachtwoord vergeten", True, "serve --lan --open --reset-password\n"),
        ("Start Keezen", False, "python.org/downloads"),
    ],
)
def test_a_launcher_serves_or_says_how_to_get_python(checkout, tmp_path, launcher, has_python, said):
    (tmp_path / "sh").symlink_to(shutil.which("sh"))
    (tmp_path / "dirname").symlink_to(shutil.which("dirname"))
    if has_python:
        (tmp_path / "python3").symlink_to(os.path.realpath(sys.executable))
    command = [shutil.which("sh"), checkout / f"{launcher}.command"]
    assert said in subprocess.run(command, env={"PATH": str(tmp_path)}, capture_output=True, text=True).stdout
