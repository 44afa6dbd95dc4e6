import io
import re

import pytest
from django.core.management import CommandError
from django.urls import resolve

from keezen_site.server.forgotten_password import new_password_path
from tests.helpers import make_organiser
from tests.services import installation  # noqa: F401
from tournaments.domain.accounts.accounts import account_to_reset, set_password
from tournaments.models import Account

WITH_A_PASSWORD = "from tournaments.domain.accounts.accounts import *; set_password(ensure_account('Anna'), 'x')"


@pytest.fixture
def answer(monkeypatch):
    def whose_page(typed):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        return account_to_reset(resolve(new_password_path()).kwargs["secret"]).username

    return whose_page


def test_it_asks_only_if_there_is_a_choice_and_until_it_gets_one(organiser, answer, capsys):
    set_password(organiser, "forgotten")
    Account.objects.filter(pk=make_organiser("Aart").pk).update(is_active=False)
    assert (answer(""), capsys.readouterr().out) == ("Anna", "")

    make_organiser("Bert")
    assert [answer(typed) for typed in ("2\n", "1.\n", "\n0\n3\nAart\n bert\n")] == ["Bert", "Anna", "Bert"]
    assert "  1. Anna\n  2. Bert\n" in capsys.readouterr().out
    with pytest.raises(CommandError, match="No account was chosen"):
        answer("3\n")


def test_the_launcher_opens_its_page_whether_or_not_keezen_runs(installation):
    def opened(output):
        return re.search(r"opened http://[^/]+(\S+)", output)[1]

    def start():
        server = installation.serve("--open", "--reset-password")
        server.wait_until_it_says("opened")
        return server

    first = start()
    assert opened(first.output).startswith("/join/")
    first.stop()

    installation.run("shell", "--command", WITH_A_PASSWORD)
    server = start()
    for output in (server.output, installation.run("serve", "--open", "--reset-password").stdout):
        assert b'name="new_password1"' in server.fetch(opened(output)).read()
