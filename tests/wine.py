"""A Windows of its own under Wine, in which launchers are double-clicked."""

import os
import re
import shutil
import subprocess
import threading
import time
import zipfile

from tests.services import NOT_INHERITED, PATIENCE, Server, free_port

# Wine 8 lacks this function of Windows 10, which packages written in Rust call.
PROCESS_PRNG = """
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return RtlGenRandom(data, size); }
"""


class Windows:
    def __init__(self, folder):
        self.drive = folder / "drive_c"
        self.home = self.drive / "users" / "Ans"
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(NOT_INHERITED)}
        self.env |= {"WINEPREFIX": str(folder), "WINEDEBUG": "-all", "USER": "Ans", "HOME": str(folder)}
        self.env |= {"WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=;ucrtbase=n,b", "LC_ALL": "C.UTF-8"}
        self.env["BROWSER"] = "cmd /c echo opened %s"
        folder.mkdir(exist_ok=True)
        self._run("wine", "winecfg", "-v", "win10")
        library = self.drive / "windows" / "system32" / "bcryptprimitives.dll"
        self._run("x86_64-w64-mingw32-gcc", "-shared", "-x", "c", "-", "-o", library, input=PROCESS_PRNG.encode())
        # Wine's own C runtime lacks functions that numpy calls, so it gets the one that Windows 10 has.
        self.runtime = folder / "ucrt"
        source = ["--override-channels", "--channel", "conda-forge", "--platform", "win-64"]
        subprocess.run(
            ["micromamba", "create", "--quiet", "--yes", "--prefix", self.runtime, *source, "ucrt"], check=True
        )

    def _run(self, *command, **options):
        subprocess.run(command, env=self.env, check=True, timeout=4 * PATIENCE, **options)

    def unpack(self, download, name):
        folder = self.home / "Downloads" / name
        with zipfile.ZipFile(download) as files:
            files.extractall(folder)
        shutil.copy(self.runtime / "ucrtbase.dll", folder / "programma")
        # It crashes this Wine, and Python works without it.
        (folder / "programma" / "DLLs" / "_wmi.pyd").unlink()
        return folder

    def path(self, path):
        return "C:\\" + str(path.relative_to(self.drive)).replace("/", "\\")

    def start(self, launcher, *arguments):
        return Window(self, launcher, *arguments)

    def serve(self, launcher):
        """Takes a free port, so that it cannot meet a Keezen of whoever runs the tests."""
        port = free_port()
        window = self.start(launcher, "--port", str(port))
        window.url = f"http://127.0.0.1:{port}"
        window.says("opened")
        # The first answer waits for Python to compile Keezen, which takes long under Wine.
        assert window.fetch("/login/").status == 200
        return window

    def close(self):
        """As a power cut. It can be used again afterwards."""
        subprocess.run(["wineserver", "--kill"], env=self.env)
        self._run("wineserver", "--wait")


class Window:
    """The black window of a batch file. Python under this Wine can write to a pipe, but not to a file."""

    fetch, api = Server.fetch, Server.api

    def __init__(self, windows, launcher, *arguments):
        self.output = ""
        self.process = subprocess.Popen(
            ["wine", "cmd", "/c", "call", windows.path(launcher), *arguments],
            env=windows.env,
            cwd=windows.drive,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        self.reader = threading.Thread(target=self._read, daemon=True)
        self.reader.start()

    def _read(self):
        with self.process.stdout as lines:
            for line in lines:
                self.output += line.decode("cp1252", errors="replace")

    def says(self, pattern):
        """Waits for the pattern, and gives its match."""
        deadline = time.monotonic() + 2 * PATIENCE
        while self.reader.is_alive() and time.monotonic() < deadline and not re.search(pattern, self.output):
            self.reader.join(0.1)
        found = re.search(pattern, self.output)
        assert found, self.output
        return found

    @property
    def opened(self):
        """The address at which it opened the browser."""
        return self.says(r"opened (\S+)")[1]
