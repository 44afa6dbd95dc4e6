"""What there is to go on at one table: its reports, its log and the people who sit there."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from games import engine
from games.seating import Seating
from referee.domain.cases.decisions import decision
from referee.domain.logs.logs import find_log
from referee.domain.logs.verification import Judgement, judge
from referee.models import Ruling
from tournaments.domain.errors import BadInput, Conflict
from tournaments.entry_lists import name_key
from tournaments.models import Entry, Player, Table


@dataclass(frozen=True)
class Seen:
    """How far things had come at a table when the referee looked. Each is 0 where there was none."""

    result_version: int
    reports: int
    log_revision: int
    rulings: int


@dataclass(frozen=True)
class Person:
    entry: Entry
    place: int  # within the entry, from 1
    player: Player

    @property
    def key(self) -> str:
        """Names the person in a form."""
        return f"{self.entry.number}.{self.place}"

    @property
    def known_player(self) -> Player | None:
        """None in a team without names, so that a ruling goes against the team."""
        return self.player if self.player.pk else None


class Evidence:
    """Read once: make a new one after a change."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.rules = table.rules
        self.log = find_log(table)

    @cached_property
    def seen(self) -> Seen:
        result = self.table.result
        return Seen(
            result_version=(result.version or 0) if result else 0,
            reports=len(self.table.reports.all()),
            log_revision=self.log.revision if self.log else 0,
            rulings=Ruling.objects.filter(case__table=self.table).count(),
        )

    def rulings_since(self, seen: Seen) -> list[Ruling]:
        given = Ruling.objects.filter(case__table=self.table).with_details().order_by("pk")
        return list(given)[max(seen.rulings, 0) :]

    def refuse_if_changed(self, seen: Seen) -> None:
        given = [decision(ruling) for ruling in self.rulings_since(seen)]
        changes = {
            "rulings": " ".join([_("Another ruling has been given at this table since you looked."), *given]),
            "result_version": _("The result has changed since you looked."),
            "reports": _("A new report has come in since you looked."),
            "log_revision": _("The move log has changed since you looked."),
        }
        for name, message in changes.items():
            if getattr(seen, name) != getattr(self.seen, name):
                raise Conflict(message + " " + _("Yours was not applied. Look again, then decide."), "stale")

    @cached_property
    def game(self) -> engine.Game | None:
        return self.log.game() if self.log else None

    @cached_property
    def timeline(self) -> engine.Timeline | None:
        """None unless there is a log that can be read under the event's rules."""
        return engine.step_through(self.game) if self.game and not self.game.errors else None

    @property
    def steps(self) -> tuple[engine.Step, ...]:
        return self.timeline.steps if self.timeline else ()

    @cached_property
    def judgement(self) -> Judgement | None:
        return judge(self.log, self.timeline.verdict if self.timeline else None) if self.log else None

    @cached_property
    def seating(self) -> Seating:
        """With the players' own names, also where the log has none."""
        names = {seat: person.player.name for seat, person in self.people.items()}
        return Seating(names, Seating.of(self.game).colours if self.game else {}).completed(self.rules)

    @cached_property
    def people(self) -> dict[str, Person]:
        return people_by_seat(self.table, self.rules, self.game)

    def step(self, move: int) -> engine.Step:
        """Moves are the lines of the game, counted from 1 without tags and comments."""
        if not 1 <= move <= len(self.steps):
            raise BadInput(_("This log has no move %(move)s.") % {"move": move})
        return self.steps[move - 1]

    @property
    def findings(self) -> list[tuple[int | None, engine.Finding]]:
        """Each with its move; one about a tag has none."""
        moves = {step.number: move for move, step in enumerate(self.steps, 1)}
        findings = self.judgement.verdict.findings if self.judgement else ()
        return [(moves.get(finding.line), finding) for finding in findings]

    def entry(self, number: int | None) -> Entry:
        for side in self.table.sides:
            for entry in side.entries:
                if entry.number == number:
                    return entry
        raise BadInput(_("Name somebody who plays at this table."))

    def person(self, entry: int | None, place: int | None) -> Person:
        for person in self.people.values():
            if (person.entry.number, person.place) == (entry, place):
                return person
        raise BadInput(_("Name somebody who plays at this table."))


def people_by_seat(table: Table, rules: engine.Rules, game: engine.Game | None) -> dict[str, Person]:
    """As drawn, unless the log's names show that two partners sit the other way round."""
    named = {seat: name_key(name) for seat, name in Seating.of(game).names.items()} if game else {}

    def names_that_fit(seats: tuple[str, ...], people: list[Person]) -> int:
        pairs = zip(seats, people, strict=False)
        return sum(_is_called(person.player, named.get(seat, "")) for seat, person in pairs)

    seated: dict[str, Person] = {}
    for seats, side in zip(rules.sides, table.sides, strict=False):
        people = [
            Person(entry, place, player)
            for entry in side.entries
            for place, player in enumerate(entry.people_in(table.round.number), 1)
        ]
        if names_that_fit(seats, people[::-1]) > names_that_fit(seats, people):
            people.reverse()
        seated |= dict(zip(seats, people, strict=False))
    return dict(sorted(seated.items()))


def _is_called(player: Player, key: str) -> bool:
    """A log often has only a first name."""
    return bool(key) and set(key.split()) <= set(name_key(player.name).split())
