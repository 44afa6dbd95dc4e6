"""Plays random days against a model that knows nothing of Keezen's code, and reads the pages after every step."""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass, field

from django.core.cache import cache
from django.db import transaction
from django.test import Client
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from tests.helpers import BY, make_event, start_round
from tests.live import Hall
from tests.referee.cases.tables import dispute
from tests.referee.cases.tables import rule as give
from tournaments.domain.entries.attendance import set_withdrawn
from tournaments.domain.entries.entries import NewEntry, add_entry
from tournaments.domain.events.settings import update_event
from tournaments.domain.hall.announcements import announce
from tournaments.domain.hall.prize_giving import awards, hold_standings, release_standings
from tournaments.domain.players.erasing import erase_player
from tournaments.domain.results.results import record_result
from tournaments.models import Event, Player, Table
from tournaments.ranking import Slip

ROUNDS = 4
SURNAMES = ("Aalders", "Brinkman", "Coenen", "Dijkema", "Elzinga", "Fokkema", "Geurts")
API = "/api/v1/events/test-cup"
PAWNS = st.tuples(st.integers(0, 8), st.integers(0, 7)).flatmap(st.permutations).map(tuple)
ABSENT = "absent"
ROW = r'class="disc [^"]*">(\d+|–)=?</span>.*?class="number">(\d+)<.*?<strong>(-?\d+)</strong>'
SCREEN_ROW = r'<b class="place[^"]*">(\d+|–)</b>.*?<b class="points">(-?\d+)</b>'


def figures(pattern, page):
    return [
        tuple(None if text == "–" else int(text) for text in found) for found in re.findall(pattern, page, re.DOTALL)
    ]


def nk_points(score):
    """2 a pawn and 10 for all eight; a no-show is 8-4, and nothing if neither came."""
    if score == (ABSENT, ABSENT):
        return [0, 0]
    pawns = [4 if home == ABSENT else 8 for home in score] if ABSENT in score else score
    return [2 * home + (10 if home == 8 else 0) for home in pawns]


@dataclass
class Word:
    """What the desk or a referee said: a score, a deduction or a disqualification."""

    score: tuple | None = None
    entry: int | None = None
    deducted: int = 0
    case: object = None
    in_force: bool = True


@dataclass
class Game:
    round: int
    number: int
    sides: tuple[int, int]
    words: list[Word] = field(default_factory=list)

    @property
    def score(self):
        """The last word that stands. A forfeit leaves an earlier one of the other side as it is."""
        score = None
        for word in self.words:
            if word.score and word.in_force:
                is_second_forfeit = ABSENT in word.score and score and ABSENT in score and score != word.score
                score = (ABSENT, ABSENT) if is_second_forfeit else word.score
        return score


class Day(RuleBasedStateMachine):
    def __init__(self, organiser, api, seen):
        super().__init__()
        self.savepoint = transaction.savepoint()
        cache.clear()
        self.api, self.seen = api, seen
        self.staff, self.public = Client(), Client()
        self.staff.force_login(organiser)
        stages = [{"format": "swiss", "rounds": ROUNDS}]
        event = make_event(organiser, entries=0, adapt={"stages": stages}, prize_places=3)
        update_event(event, BY, tie_breaks=[])
        self.codes = {
            number: add_entry(event, BY, NewEntry([f"Els {surname}", f"Partner {number}"])).code
            for number, surname in enumerate(SURNAMES, 1)
        }
        self.games, self.byes, self.withdrawn, self.erased = [], Counter(), set(), set()
        self.rounds = 0
        self.at_hold = None
        self.hall = Hall()
        self.hall.open_teams(event)
        self.next_round()

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    @property
    def event(self):
        return Event.objects.get()

    def table(self, game):
        return Table.objects.with_details().get(round__number=game.round, number=game.number)

    def in_force(self):
        return [(game, word) for game in self.games for word in game.words if word.case and word.in_force]

    def disqualified(self):
        return {word.entry for _game, word in self.in_force() if word.entry and not word.deducted}

    def may_draw(self):
        return self.rounds < ROUNDS and len(set(self.codes) - self.withdrawn - self.disqualified()) >= 2

    @precondition(may_draw)
    @rule()
    def next_round(self):
        round_ = start_round(self.event, anyway=True)
        self.rounds += 1
        for table in round_.tables.with_details():
            self.games.append(Game(self.rounds, table.number, tuple(side.key for side in table.sides)))
        self.byes.update(round_.placements.filter(table=None).values_list("entry__number", flat=True))

    @rule(data=st.data(), scores=st.lists(PAWNS, min_size=1, max_size=3))
    def enter_or_correct(self, data, scores):
        for score in scores:
            self.enter(data.draw(st.sampled_from(self.games)), score)

    def enter(self, game, score):
        table = self.table(game)
        slip = Slip(pawns=dict(zip(game.sides, score, strict=True)))
        record_result(table, BY, slip, reason="Misread", replaces=table.result and table.result.version)
        if score != game.score:
            self.seen["corrections" if game.score else "results"] += 1
            game.words.append(Word(score))

    @rule(
        data=st.data(),
        kind=st.sampled_from(["set-result", "forfeit", "deduct", "disqualify"]),
        side=st.integers(0, 1),
        score=PAWNS,
    )
    def give_ruling(self, data, kind, side, score):
        # Mostly at the first tables, so that cases meet.
        game = data.draw(st.sampled_from(self.games[:2]) | st.sampled_from(self.games))
        entry, case = game.sides[side], dispute(self.table(game))
        order, word = {
            "set-result": ({"slip": Slip(pawns=dict(zip(game.sides, score, strict=True)))}, Word(score)),
            "forfeit": ({"entry": entry}, Word((8, ABSENT) if side else (ABSENT, 8))),
            "deduct": ({"entry": entry, "points": 3}, Word(entry=entry, deducted=3)),
            "disqualify": ({"entry": entry}, Word(entry=entry)),
        }[kind]
        give(case, kind, **order)
        word.case = case
        game.words.append(word)
        self.seen["rulings"] += 1

    @precondition(in_force)
    @rule(data=st.data())
    def take_back(self, data):
        _game, word = data.draw(st.sampled_from(self.in_force()))
        give(type(word.case).objects.get(pk=word.case.pk), "take-back", supersedes=1)
        word.in_force = False
        self.seen["taken back"] += 1

    @rule(number=st.integers(1, len(SURNAMES)))
    def withdraw_or_return(self, number):
        self.withdrawn ^= {number}
        set_withdrawn(self.event.entries.get(number=number), BY, number in self.withdrawn)
        self.seen["withdrawals"] += 1

    @rule()
    def hold_or_release(self):
        if self.at_hold is None:
            hold_standings(self.event, BY)
            self.at_hold = {(game.round, game.number): game.score for game in self.games}
        else:
            release_standings(self.event, BY)
            self.at_hold = None

    @precondition(lambda self: len(self.erased) < 3)
    @rule(data=st.data())
    def erase(self, data):
        surname = data.draw(st.sampled_from(sorted(set(SURNAMES) - self.erased)))
        announce(self.event, BY, f"Els {surname} has lost her glasses")
        assert surname in self.public.get("/e/test-cup/").text
        erase_player(Player.objects.get(name=f"Els {surname}"), BY)
        self.erased.add(surname)
        self.seen["erasures"] += 1

    def expected(self):
        """Each entry's place and points, and the places that prizes go by."""
        points = Counter({entry: 26 * self.byes[entry] for entry in self.codes})
        for game in self.games:
            points.update(dict(zip(game.sides, nk_points(game.score or (0, 0)), strict=True)))
        for _game, word in self.in_force():
            if word.deducted:
                points[word.entry] -= word.deducted
        merit = {entry: (entry not in self.disqualified(), points[entry]) for entry in self.codes}

        def places(among):
            return {entry: 1 + sum(merit[other] > merit[entry] for other in among) for entry in among}

        ranks = places(self.codes)
        return {entry: (ranks[entry], points[entry]) for entry in self.codes}, places

    def printed_standings(self):
        """From the sheets that the page hands to the layout, since a PDF at every step would be slow."""
        sheets = self.staff.get("/manage/test-cup/paper/standings/").context["printout"].sheets
        assert [surname for surname in self.erased if surname in str(sheets)] == []
        rows = [row for sheet in sheets for section in sheet["sections"] for row in section["rows"]]
        return [(None if row["rank"] == "–" else int(row["rank"]), row["number"], int(row["points"])) for row in rows]

    def read(self, path, client=None):
        answer = (client or self.public).get(path)
        text = b"".join(answer).decode()
        assert [surname for surname in self.erased if surname in text] == [], path
        return text

    @invariant()
    def phones_that_only_listen_show_what_a_fresh_page_does(self):
        self.hall.tell()
        self.hall.assert_teams_are_up_to_date()

    @invariant()
    def every_page_tells_the_same_story(self):
        expected, places = self.expected()
        listed = self.api.get(f"{API}/standings/").json()["rows"]
        assert {row["entry"]: (row["rank"], row["points"]) for row in listed} == expected
        competing = [row["entry"] for row in listed if row["prize_place"]]
        assert not set(competing) & (self.withdrawn | self.disqualified())
        assert {row["entry"]: row["prize_place"] for row in listed if row["prize_place"]} == places(competing)
        won = {
            winner.entry.number: award.value
            for award in awards(self.event)
            if award.kind == "place"
            for winner in award.winners
        }
        assert won == {entry: place for entry, place in places(competing).items() if place <= 3}

        ranked = [(row["rank"], row["entry"], row["points"]) for row in listed]
        in_order = [(None if entry in self.disqualified() else rank, entry, points) for rank, entry, points in ranked]
        assert figures(ROW, self.read("/manage/test-cup/standings/", self.staff)) == in_order
        # Paper and the projector have no standings until a game has been played.
        lists = in_order if any(game.score and ABSENT not in game.score for game in self.games) else []
        assert self.printed_standings() == lists
        public = [] if self.at_hold is not None else in_order
        assert figures(ROW, self.read("/e/test-cup/standings/")) == public
        assert figures(SCREEN_ROW, self.read("/e/test-cup/screen/standings/")) == [row[::2] for row in public and lists]
        sheet = list(csv.reader(io.StringIO(self.read(f"{API}/standings.csv")), delimiter=","))[1:]
        assert [(int(row[0]), int(row[1]), int(row[5].lstrip("'"))) for row in sheet] == (public and ranked)
        rank, leader, _points = in_order[0]
        on_phone = re.findall(r"Place (\d+)</span>", self.read(f"/t/{self.codes[leader]}/"))
        has_points = self.byes[leader] or any(game.score for game in self.games if leader in game.sides)
        is_shown = public and has_points and leader not in self.disqualified()
        assert on_phone == ([str(rank)] if is_shown else [])
        for path in ("", "teams/", "screen/"):
            self.read(f"/e/test-cup/{path}")

    @invariant()
    def the_public_reads_no_result_from_after_the_hold(self):
        for number in range(1, self.rounds + 1):
            readable = []
            for game in (game for game in self.games if game.round == number):
                answer = self.public.get(f"{API}/rounds/{number}/tables/{game.number}/result/")
                is_secret = self.at_hold is not None and self.at_hold.get((number, game.number)) != game.score
                self.seen["secret results"] += is_secret
                if is_secret or not game.score:
                    assert answer.status_code == 404
                elif self.at_hold is None:
                    assert answer.status_code == 200
                readable += nk_points(game.score) if answer.status_code == 200 else []
            page = self.read(f"/e/test-cup/tables/{number}/")
            assert [int(points) for points in re.findall(r"(\d+) pts", page)] == readable


def test_standings_places_and_secrets_hold_after_every_step(organiser, api):
    seen = Counter()
    chosen = settings(
        derandomize=True,
        max_examples=6,
        stateful_step_count=20,
        deadline=None,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],
    )
    run_state_machine_as_test(lambda: Day(organiser, api, seen), settings=chosen)
    kinds = ("results", "corrections", "withdrawals", "rulings", "taken back", "secret results", "erasures")
    assert [kind for kind in kinds if not seen[kind]] == []
