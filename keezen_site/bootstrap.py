"""What `run.py` does. It runs before anything is installed, so it uses the standard library only."""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import time
import venv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PREVIOUS = ROOT / ".venv-previous"
PYTHON = VENV / "Scripts" / "python.exe" if sys.platform == "win32" else VENV / "bin" / "python"
FAILURES = (OSError, subprocess.CalledProcessError)

ADVICE = """Keezen could not be installed: {error}
The first start needs the internet, and a folder that you may write in (unpack the ZIP first).
On Debian or Ubuntu it also needs the package python3-venv."""


def main(arguments: list[str]) -> int:
    command = arguments[0] if arguments else ""
    try:
        prepare(["base", command] if command in ("test", "bundle") else ["base"])
    except FAILURES as error:
        say(ADVICE.format(error="the step above failed." if not isinstance(error, OSError) else error))
        return 1
    except KeyboardInterrupt:
        return 130
    if command == "bundle":
        return hand_over([str(ROOT / "bundle" / "build.py"), *arguments[1:]])
    if command == "test":
        os.chdir(ROOT)
        return hand_over(["-m", "pytest", *arguments[1:]])
    # Options alone are those of `serve`.
    if not arguments or (command.startswith("-") and command not in ("-h", "--help", "--version")):
        arguments = ["serve", *arguments]
    return hand_over([str(ROOT / "manage.py"), *arguments])


def say(text: str) -> None:
    """Standard output belongs to the command: programs read what `token` and `verify` print."""
    print(text, file=sys.stderr, flush=True)


def prepare(layers: list[str]) -> None:
    if all(map(is_current, layers)):
        return
    with one_at_a_time():
        if PREVIOUS.exists() and not works():
            put_back()
        if not is_current("base"):
            renew()
        for layer in layers[1:]:
            if not is_current(layer):
                say(f"Installing what `{layer}` needs...")
                install(layer)


def pins(layer: str) -> Path:
    return ROOT / "requirements" / f"{layer}.txt"


def stamp(layer: str) -> Path:
    return VENV / f"installed-{layer}"


def fingerprint(layer: str) -> str:
    return hashlib.sha256(pins(layer).read_text(encoding="utf-8").encode()).hexdigest()


def works() -> bool:
    """A whole installation, whose Python has not been removed or left behind on another machine."""
    if not stamp("base").exists() or not PYTHON.exists():
        return False
    try:
        return subprocess.run([PYTHON, "-S", "-c", ""], capture_output=True).returncode == 0
    except OSError:
        return False


def is_current(layer: str) -> bool:
    return stamp(layer).exists() and stamp(layer).read_text(encoding="ascii") == fingerprint(layer) and works()


def renew() -> None:
    """Builds the environment afresh. One that works is set aside until the new one is whole."""
    updating = works()
    say("Updating Keezen..." if updating else "Installing Keezen; this takes a minute, and only once...")
    try:
        if updating:
            shutil.rmtree(PREVIOUS, ignore_errors=True)
            VENV.rename(PREVIOUS)
        venv.create(VENV, clear=True, with_pip=True, symlinks=sys.platform != "win32")
        install("base")
    except (*FAILURES, SystemExit):
        if not updating:
            raise
        if not works():
            put_back()
        say("The update failed, so Keezen starts with the packages that it had. The next start tries again.")
    shutil.rmtree(PREVIOUS, ignore_errors=True)


def put_back() -> None:
    shutil.rmtree(VENV, ignore_errors=True)
    PREVIOUS.rename(VENV)


def install(layer: str) -> None:
    # Few retries, so that a hall without internet does not wait long for an update to fail.
    options = ["--quiet", "--no-input", "--disable-pip-version-check", "--retries", "2"]
    command = [str(PYTHON), "-m", "pip", "install", *options, "--requirement", str(pins(layer))]
    subprocess.run(command, check=True, stdin=subprocess.DEVNULL, stdout=sys.stderr)
    stamp(layer).write_text(fingerprint(layer), encoding="ascii")


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """An impatient second double-click waits for the first. The lock ends with its process."""
    with (ROOT / ".venv.lock").open("ab") as file:
        if not take_lock(file):
            say("Waiting for the installation in another window...")
            while not take_lock(file):
                time.sleep(0.5)
        yield


def take_lock(file: IO[bytes]) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


def hand_over(arguments: list[str]) -> int:
    command = [str(PYTHON), *arguments]
    if sys.platform != "win32":
        os.execv(PYTHON, command)
    # Windows cannot replace a process. The child gets Ctrl-C itself, and a server stops when this process is gone.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command, env={**os.environ, "KEEZEN_PARENT": str(os.getpid())})
