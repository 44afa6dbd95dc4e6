"""`keezen verify`, `expand`, `review` and `simulate`. None of them needs Django or a database."""

import argparse
import gc
import io
import json
import os
import sys
from collections.abc import Iterator
from glob import glob
from itertools import chain
from pathlib import Path

from games import engine
from games.engine.messages import Message, Words
from games.engine.replaying import dashed
from games.engine.tags import parse_options

EXIT_STATUS = {"ok": 0, "faults": 1, "unreadable": 2}
SUMMARY = {
    "ok": Words("no faults", "geen fouten"),
    "faults": Words("findings: {findings}", "opmerkingen: {findings}"),
    "unreadable": Words("unreadable", "onleesbaar"),
    "won": Words("won by {winner}, pawns home {result}", "gewonnen door {winner}, pionnen binnen {result}"),
    "time": Words("ended on time, pawns home {result}", "de tijd was om, pionnen binnen {result}"),
    "open": Words("not finished, pawns home {result}", "niet uitgespeeld, pionnen binnen {result}"),
    "stopped": Words("cannot be followed from line {stopped}", "niet te volgen vanaf regel {stopped}"),
    "game": Words("game", "partij"),
    "warning": Words("warning", "let op"),
}


def main(argv: list[str]) -> int:
    arguments = _parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a Windows code page lacks most letters
    try:
        status: int = arguments.run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="keezen", description="Check, expand, review and simulate game logs.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    about = "Replay game logs. The exit status is 0 if all are ok, 2 if any is unreadable, otherwise 1."
    verify = commands.add_parser("verify", help="replay game logs", description=about)
    verify.add_argument("--no-repairs", action="store_true", help="do not search for repairs, which takes time")
    verify.set_defaults(run=_verify)

    about = "Print a log with its short lines in full. The exit status is 2 if a line fits no move, or several."
    expand = commands.add_parser("expand", help="write out short lines", description=about)
    expand.add_argument("file", metavar="FILE", help="a .kgn file, or - for standard input")
    expand.set_defaults(run=_expand)

    about = "Estimate winning chances, luck and skill. The exit status is 2 if any game is unreadable."
    review = commands.add_parser("review", help="estimate luck against skill", description=about)
    review.set_defaults(run=_review)

    simulate = commands.add_parser("simulate", help="play seeded games", description="Print logs of simulated games.")
    simulate.add_argument("--rules", default="keezen", help=f"one of {', '.join(engine.PRESETS)} (default: keezen)")
    simulate.add_argument("--seats", type=int, default=4, help="the number of players (default: 4)")
    simulate.add_argument("--options", action="append", default=[], help='departures, like "five=push help=always"')
    simulate.add_argument("--players", help="basic, strong or random for each side, like strong,basic (default: basic)")
    simulate.add_argument("--seed", type=int, default=1, help="of the first game; each next has one more (default: 1)")
    simulate.add_argument("--games", type=_positive, default=1, help="how many (default: 1)")
    simulate.add_argument("--max-lines", type=_positive, help="call time after so many lines")
    simulate.add_argument("--output", type=Path, metavar="FILE", help="write to a new file, not to standard output")
    simulate.set_defaults(run=_simulate)

    for command in (verify, review):
        command.add_argument("files", nargs="+", metavar="FILE", help="a .kgn file, or - for standard input")
        command.add_argument("--json", action="store_true", help="print one line of JSON for each game")
    for command in (verify, expand, review, simulate):
        command.add_argument("--language", choices=engine.LANGUAGES, default="en", help="of messages (default: en)")
    return parser


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("give a whole number from 1")
    return int(text)


def _verify(arguments: argparse.Namespace) -> int:
    # A replay makes many objects and next to no garbage that needs looking for.
    gc.set_threshold(20_000)
    status = 0
    for name in _file_names(arguments.files):
        for index, game in enumerate(_games(name), start=1):
            verdict = engine.replay(game)
            status = max(status, EXIT_STATUS[verdict.verdict])
            repairs = [] if arguments.no_repairs else engine.repairs(game, verdict)
            if arguments.json:
                offered = {"repairs": [repair.as_json() for repair in repairs]}
                print(json.dumps({"file": name, "game": index} | verdict.as_json(arguments.language) | offered))
            else:
                print(*_report(name, index, verdict, repairs, arguments.language), sep="\n")
    return status


def _expand(arguments: argparse.Namespace) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # this is a log, in which a name must keep its letters
    status, separator = 0, ""
    for game in map(engine.expand, _games(arguments.file, short=True)):
        for error in game.errors:
            print(f"{arguments.file}:{error.line}: {error.message(arguments.language)}", file=sys.stderr)
            status = EXIT_STATUS["unreadable"]
        if not game.errors:
            sys.stdout.write(separator + engine.write(game))
            separator = "\n"
    return status


def _review(arguments: argparse.Namespace) -> int:
    # Only here, so that the other commands start without numpy.
    from games.review import review
    from games.review.summary import summary

    status, language = 0, arguments.language
    for name in _file_names(arguments.files):
        for index, game in enumerate(_games(name), start=1):
            reviewed = review(game)
            status = EXIT_STATUS["unreadable"] if game.errors else status
            if arguments.json:
                errors = {"errors": [error.as_json(language) for error in game.errors]}
                print(json.dumps({"file": name, "game": index} | reviewed.as_json() | errors))
            else:
                print(f"{name}, {SUMMARY['game'].pick(language)} {index}: {summary(game, reviewed, language)}")
    return status


def _file_names(patterns: list[str]) -> Iterator[str]:
    """A Windows shell leaves `*.kgn` for the program to expand."""
    for pattern in patterns:
        matches = sorted(glob(pattern)) if "*" in pattern or "?" in pattern else []  # noqa: PTH207
        yield from matches or [pattern]


def _games(name: str, short: bool = False) -> Iterator[engine.Game]:
    try:
        if name == "-":
            yield from engine.read(sys.stdin.buffer, short=short)
        else:
            with Path(name).open("rb") as file:
                yield from engine.read(file, short=short)
    except OSError as error:
        finding = engine.Finding(1, "unreadable", Message("cannot-open", cause=error.strerror))
        yield engine.Game(engine.make_rules(), errors=(finding,))


def _report(
    name: str, index: int, verdict: engine.Verdict, repairs: list[engine.Repair], language: str
) -> Iterator[str]:
    for warning in verdict.warnings:
        yield f"{name}:{warning.line}: {SUMMARY['warning'].pick(language)}: {warning.message(language)}"
    for finding in verdict.findings:
        yield f"{name}:{finding.line}: {finding.message(language)}"
    if repairs:
        yield f"  {repairs[0].message(language)}"
    keys = [verdict.verdict]
    if verdict.verdict != "unreadable":
        keys.append("stopped" if verdict.stopped else verdict.ended)
    template = "; ".join(SUMMARY[key].pick(language) for key in keys)
    summary = template.format(
        findings=len(verdict.findings),
        winner="+".join(verdict.winner),
        result=dashed(verdict.result or ()),
        stopped=verdict.stopped,
    )
    yield f"{name}, {SUMMARY['game'].pick(language)} {index}: {summary}"


def _simulate(arguments: argparse.Namespace) -> int:
    seeds = range(arguments.seed, arguments.seed + arguments.games)
    try:
        rules = engine.make_rules(arguments.rules, arguments.seats, parse_options(" ".join(arguments.options)))
        games = (_simulated(rules, seed, arguments) for seed in seeds)
        first = next(games)  # players who do not fit are refused before a file is made
    except engine.EngineError as error:
        print(error.message(arguments.language), file=sys.stderr)
        return 2
    logs = (engine.write(game) + "\n" for game in chain([first], games))
    if arguments.output is None:
        sys.stdout.writelines(logs)
        return 0
    try:
        with arguments.output.open("x", encoding="utf-8") as file:
            file.writelines(logs)
    except OSError as error:
        reason = Message("cannot-open", cause=error.strerror)
        print(f"{arguments.output}: {reason.text(arguments.language)}", file=sys.stderr)
        return 2
    return 0


def _simulated(rules: engine.Rules, seed: int, arguments: argparse.Namespace) -> engine.Game:
    if arguments.players is None:
        return engine.simulate(rules, seed, arguments.max_lines)
    from games.review import simulate

    players = [name.strip().lower() for name in arguments.players.split(",")]
    return simulate(rules, seed, players * len(rules.sides) if len(players) == 1 else players, arguments.max_lines)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
