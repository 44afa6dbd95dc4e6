"""Simulated games between players of different strength."""

from collections.abc import Sequence
from random import Random

from games import engine
from games.engine.messages import Message, quoted
from games.engine.players import Player, RandomPlayer
from games.engine.simulation import SimulatedTable

from .evaluator import evaluator_for
from .strong import StrongPlayer

PLAYERS = ("basic", "strong", "random")


def simulate(rules: engine.Rules, seed: int | str, players: Sequence[str], max_lines: int | None = None) -> engine.Game:
    """Plays a game with one of `PLAYERS` for each side. Raises `RulesError` if they do not fit the rules.

    A seed gives the same deals whoever plays, except that basic players alone play the game of `engine.simulate`.
    """
    if len(players) != len(rules.sides):
        raise engine.RulesError(Message("players-count", sides=len(rules.sides), given=len(players)))
    if set(players) == {"basic"}:
        return engine.simulate(rules, seed, max_lines)
    seated = [_player(rules, name, Random(f"{seed} {side}")) for side, name in enumerate(players)]
    return SimulatedTable(rules, Random(seed), seated).play(seed, max_lines)


def _player(rules: engine.Rules, name: str, random: Random) -> Player:
    if name not in PLAYERS:
        raise engine.RulesError(Message("no-player", name=quoted(name), known=PLAYERS))
    if name != "strong":
        return (Player if name == "basic" else RandomPlayer)(rules, random)
    if evaluator := evaluator_for(rules):
        return StrongPlayer(rules, random, evaluator)
    raise engine.RulesError(Message("no-strong-player"))
