"""A simulated event in the database. What is not measured is written and read here, past the server."""

import random

from django.conf import settings

from benchmarks.field import fill_in_results
from benchmarks.hall.desk import ReservedTable
from games import engine
from referee.domain.logs import logs
from referee.domain.logs.watching import feature_table
from referee.domain.recording.recording import give_link
from tests.helpers import BY, PASSWORD, make_event, make_organiser, start_round
from tournaments.domain.accounts.staff import invite
from tournaments.models import Role

ROUNDS_PLAYED = 4
RESERVED_TABLES = 5
LONGEST_LOG = 400


class SimulatedEvent:
    """A Swiss event of which four rounds have been played."""

    def __init__(self, teams: int, rounds_to_come: int) -> None:
        settings.TASK_RUNNER = "inline"
        self.teams = teams
        self.login = {"username": f"organiser{teams}", "password": PASSWORD}
        stages = [{"format": "swiss", "rounds": ROUNDS_PLAYED + rounds_to_come}]
        organiser = make_organiser(self.login["username"])
        self.event = make_event(organiser, teams, name=f"Simulated hall {teams}", adapt={"stages": stages})
        for _ in range(ROUNDS_PLAYED):
            fill_in_results(start_round(self.event))
        self.slug, self.round_number = self.event.slug, ROUNDS_PLAYED
        self.codes: dict[int, str] = dict(self.event.entries.values_list("number", "code"))
        self.desk_secret = invite(self.event, BY, "Desk", Role.DESK).secret

    def reserved_tables(self) -> list[ReservedTable]:
        round_ = self.event.rounds.get(number=self.round_number - 1)
        return [
            ReservedTable(
                round_.number,
                table.number,
                table.code,
                table.result.version,
                [table.result.as_slip.pawns[side.key] for side in table.sides],
            )
            for table in round_.tables.with_details()[:RESERVED_TABLES]
        ]

    def _round(self):
        self.event.refresh_from_db()
        return self.event.rounds.get(number=self.round_number)

    def seating(self) -> dict[int, list[int]]:
        """The numbers of the teams at each table of the present round."""
        return {table.number: [side.key for side in table.sides] for table in self._round().tables.with_details()}

    def tables_out(self) -> int:
        return self._round().tables.still_out().count()

    def finish_round(self) -> None:
        if self.tables_out():
            fill_in_results(self._round())

    def begin_games(self, tables: int, featured: int, lines_to_come: int) -> dict[str, list[str]]:
        """Gives the first tables logs of up to 400 lines, and features the very first of them.

        Returns the next lines of each game, by its recorder's code.
        """
        lengths = [LONGEST_LOG * (index + 1) // tables for index in range(tables)]
        random.Random(self.round_number).shuffle(lengths)
        games = {}
        for table, length in zip(self._round().tables.order_by("number"), lengths, strict=False):
            lines = _simulated_lines(self.event.rules, length + lines_to_come, seed=table.pk)
            code = give_link(table, BY).code
            logs.start_log(table, BY, dealer=self.event.rules.turn_order[-1])
            logs.append_lines(table, BY, lines[:length], expected=None)
            feature_table(table, BY, table.number <= featured)
            games[code] = [str(line) for line in lines[length:]]
        return games


def _simulated_lines(rules: engine.Rules, count: int, seed: int) -> list[engine.Line]:
    """Most games are won before move 400, so just before a win the pawns are set back and another game follows."""
    chance, lines = random.Random(seed), []
    while len(lines) < count:
        game = engine.simulate(rules, chance.randrange(2**32))
        opening = engine.Line("position", position=engine.opening_position(rules))
        lines += [opening, engine.Line("deal", game.dealer), *game.lines[:-1]]
    return lines[:count]
