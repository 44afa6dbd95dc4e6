"""`keezen verify`, `expand`, `review` and `simulate`."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from games.cli import main
from tests.services import ROOT


@pytest.fixture
def log(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def save(name, text):
        Path(name).write_text(text, encoding="utf-8")
        return name

    return save


def python(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], cwd=ROOT, capture_output=True, **options)


def test_json_has_one_line_for_each_game(log, capsys):
    assert main(["verify", log("t.kgn", 'A K start\ntime\n[Table "2"]\nA 2 start'), "--json"]) == 1
    first, second = map(json.loads, capsys.readouterr().out.splitlines())
    assert first.items() >= {"file": "t.kgn", "game": 1, "verdict": "ok", "ended": "time", "winner": []}.items()
    assert (first["position"], first["home"]["A"]) == ({"A": ["A0"], "B": [], "C": [], "D": []}, 0)
    assert (second["game"], second["findings"][0]["line"], second["findings"][0]["code"]) == (2, 4, "illegal-move")


def test_people_get_each_finding_by_file_and_line_in_their_language(log, capsys):
    main(["verify", log("t.kgn", "A 2 start"), "--language", "nl"])
    assert capsys.readouterr().out.splitlines() == [
        "t.kgn:1: A kan met een 2 geen pion opzetten.",
        "  Bedoelde je A A start op regel 1?",
        "t.kgn, partij 1: opmerkingen: 1; niet uitgespeeld, pionnen binnen 0-0",
    ]


def test_a_missing_file_is_unreadable_and_does_not_stop_the_others(log, capsys):
    assert main(["verify", "missing.kgn", log("t.kgn", "A K start")]) == 2
    output = capsys.readouterr().out
    assert "missing.kgn:1: The file cannot be opened" in output
    assert "t.kgn, game 1: no faults" in output


def test_wildcards_are_expanded_as_a_windows_shell_does_not(log, capsys):
    log("a.kgn", "A fold")
    log("b.kgn", "A fold")
    assert main(["verify", "*.kgn"]) == 0
    assert [line[:5] for line in capsys.readouterr().out.splitlines()] == ["a.kgn", "b.kgn"]


def test_simulated_games_verify(log, capsys):
    arguments = ["--rules", "dog", "--seats", "3", "--options", "five=push ten=back", "--games", "2"]
    assert main(["simulate", *arguments, "--max-lines", "30", "--output", "out.kgn"]) == 0
    assert "five=push seven=burn ten=back" in Path("out.kgn").read_text(encoding="utf-8")
    assert main(["verify", "out.kgn"]) == 0
    assert capsys.readouterr().out.count("ended on time") == 2


def test_simulate_refuses_bad_rules_and_overwrites_nothing(log, capsys):
    assert main(["simulate", "--seats", "9"]) == 2
    assert "9 players" in capsys.readouterr().err
    assert main(["simulate", "--output", log("final.kgn", "A fold")]) == 2
    assert Path("final.kgn").read_text(encoding="utf-8") == "A fold"


def test_output_survives_a_console_that_lacks_the_letters():
    old_console = os.environ | {"PYTHONIOENCODING": "cp437"}
    run = python("-m", "games.cli", "verify", "-", input="李 was here".encode(), env=old_console)
    assert (run.returncode, run.stderr) == (2, b"")
    assert b"\\u674e" in run.stdout


def test_a_repair_is_offered_and_the_file_stays_as_it_is(log, capsys):
    text = "A K start\nB fold\nC fold\nD fold\nA 5 A0-A6\nA 2 A5-A7\n"
    assert main(["verify", log("t.kgn", text), "--json"]) == 1
    assert json.loads(capsys.readouterr().out)["repairs"][0] == {"line": 5, "text": "A 5 A0-A5"}
    main(["verify", "t.kgn"])
    assert "Did you mean A 5 A0-A5 on line 5?" in capsys.readouterr().out
    assert Path("t.kgn").read_text() == text
    assert main(["verify", "t.kgn", "--json", "--no-repairs"]) == 1
    assert json.loads(capsys.readouterr().out)["repairs"] == []


def test_expand_prints_a_log_that_verifies(log, capsys):
    assert main(["verify", log("t.kgn", '[A "Zoë"]\nA heer op\nB pas\nC pas\nD pas\nA 9\n')]) == 2
    assert "keezen expand" in capsys.readouterr().out
    assert main(["expand", "t.kgn"]) == 0
    full = capsys.readouterr().out
    assert full.endswith('[A "Zoë"]\n\nA K start\nB fold\nC fold\nD fold\nA 9 A0-A9\n')
    assert main(["verify", log("full.kgn", full)]) == 0


def test_expand_names_an_ambiguous_line_and_goes_on_with_the_next_game(log, capsys):
    assert main(["expand", log("t.kgn", 'position A: A3 B5\nA 9\n[Table "2"]\nB K')]) == 2
    printed = capsys.readouterr()
    assert printed.err.startswith("t.kgn:2: This line is ambiguous")
    assert printed.out.endswith('[Table "2"]\n\nB K start\n')


def test_a_review_is_one_line_a_game(log, capsys):
    name = log("t.kgn", 'A K start\nB fold\n[Seats "6"]\nA K start\n[Table "3"]\nnonsense')
    assert main(["review", name, "--json"]) == 2
    reviewed, absent, unreadable = map(json.loads, capsys.readouterr().out.splitlines())
    assert [len(reviewed[key]) for key in ("chances", "luck", "skill")] == [2, 2, 2]
    assert (absent["accuracy"], absent["chances"], absent["luck"]) == ("absent", [], None)
    assert unreadable["errors"][0]["line"] == 6
    main(["review", name, "--language", "nl"])
    reviewed, absent, unreadable = capsys.readouterr().out.splitlines()
    assert reviewed.startswith("t.kgn, partij 1: geschatte winkans van A+C van ")
    assert reviewed.endswith("noteren: 1 keer")
    assert "geen cijfers" in absent
    assert "onleesbaar, regel 6" in unreadable


def test_basic_players_are_the_default(capsys):
    def simulated(*players):
        assert main(["simulate", "--max-lines", "60", *players]) == 0
        return capsys.readouterr().out

    assert simulated() == simulated("--players", "basic") == simulated("--players", "basic,basic")
    assert simulated("--players", "Strong, basic") == simulated("--players", "strong,basic") != simulated()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--players", "strong,clever"], "There is no player"),
        (["--players", "basic,basic,basic"], "this game has 2 sides, not 3"),
        (["--players", "strong", "--seats", "6"], "only knows games of four"),
    ],
)
def test_players_who_do_not_fit_are_refused_before_a_file_is_made(arguments, cause, tmp_path, capsys):
    assert main(["simulate", "--output", str(tmp_path / "t.kgn"), *arguments]) == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "t.kgn").exists()


@pytest.mark.parametrize(("command", "absent"), [("verify", "numpy"), ("verify", "django"), ("review", "django")])
def test_a_command_loads_only_what_it_needs(command, absent):
    code = f"import sys; from keezen_site.cli import main; main(); sys.exit({absent!r} in sys.modules)"
    done = python("-c", code, command, "-", input=b"A K start")
    assert (done.returncode, done.stderr) == (0, b"")
