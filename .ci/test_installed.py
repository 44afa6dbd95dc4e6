"""Keezen installed outside the checkout. These fetch packages, so they are not part of `python run.py test`."""

import re
import subprocess
import sys
from contextlib import closing

from tests.services import ROOT, Installation


def run(*command):
    subprocess.run([str(part) for part in command], check=True)


def assert_serves_dutch(folder, keezen):
    with closing(Installation(folder, [str(keezen)])) as installed:
        installed.env.pop("PYTHONPATH", None)
        server = installed.serve()
        page = server.fetch("/login/", headers={"Accept-Language": "nl"}).read().decode()
        assert "Wachtwoord vergeten?" in page
        files = re.findall(r'"(/static/[^"]+)"', page)
        assert "/static/keezen/keezen.css" in files
        assert [server.fetch(file).status for file in files] == [200] * len(files)
        assert server.api("GET", "events/", installed.token())[0] == 200
        assert installed.run("simulate").stdout
        assert server.stop() == 0


def test_a_wheel_and_a_git_address_both_install_a_keezen_that_serves(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    programs = tmp_path / "environment" / "bin"
    install = [programs / "pip", "install", "--quiet", "--disable-pip-version-check"]
    run(sys.executable, "-m", "build", "--outdir", tmp_path / "dist", ROOT)
    run(sys.executable, "-m", "venv", programs.parent)

    run(*install, "--constraint", ROOT / "requirements" / "base.txt", *(tmp_path / "dist").glob("*.whl"))
    assert_serves_dutch(tmp_path / "from-wheel", programs / "keezen")

    run(programs / "pip", "uninstall", "--quiet", "--yes", "keezen")
    run(*install, f"git+{ROOT.as_uri()}")
    assert_serves_dutch(tmp_path / "from-git", programs / "keezen")
