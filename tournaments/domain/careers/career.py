"""What a player's own page shows: events, partners, opponents, recorded games and the rating."""

from collections import defaultdict
from dataclasses import dataclass, replace

from tournaments.domain.players.history import Appearance, history
from tournaments.domain.ratings.compute import ratings_are_current
from tournaments.domain.ratings.games import Game, games_in, settled_events
from tournaments.domain.ratings.read import RatingLine, public_keys, rating_of
from tournaments.models import Event, Player
from tournaments.ranking.ratings import has_won


@dataclass
class Score:
    won: int = 0
    drawn: int = 0
    lost: int = 0

    @property
    def games(self) -> int:
        return self.won + self.drawn + self.lost

    def count(self, place: int, other_place: int) -> None:
        self.won += place < other_place
        self.drawn += place == other_place
        self.lost += place > other_place


@dataclass(frozen=True)
class Acquaintance:
    """A partner or an opponent, with how the page's player did with or against them."""

    player: Player
    public_key: str | None
    score: Score


@dataclass(frozen=True)
class RecordedGame:
    event: Event
    round_number: int
    table_number: int
    won: bool


@dataclass(frozen=True)
class Career:
    """`ranked` is how many players have a rank. The lists of events and games have the oldest first."""

    player: Player
    simulated: bool
    rating: RatingLine | None
    ranked: int | None
    current: bool
    score: Score
    events: list[Appearance]
    partners: list[Acquaintance]
    opponents: list[Acquaintance]
    recorded: list[RecordedGame]


def career_of(player: Player) -> Career:
    """As the player and the organiser see it. The examples count only for somebody who has played nothing else."""
    settled = set(settled_events().filter(organisation=player.organisation_id).values_list("pk", flat=True))
    appearances = [each for each in history(player) if each.event.pk in settled]
    simulated = bool(appearances) and all(each.event.simulated for each in appearances)
    appearances = [each for each in appearances if each.event.simulated == simulated]
    events = {each.event.pk: each.event for each in appearances}
    games = games_in(list(events.values()), only_of=player)
    score, partners, opponents = _scores(player.pk, games)

    keys = public_keys(player.organisation_id)
    known = list(Player.objects.filter(pk__in=partners.keys() | opponents.keys(), erased=False))

    def listed(scores: dict[int | None, Score]) -> list[Acquaintance]:
        met = (Acquaintance(other, keys.get(other.pk), scores[other.pk]) for other in known if other.pk in scores)
        return sorted(met, key=lambda each: (-each.score.games, -each.score.won))

    recorded = [
        RecordedGame(events[game.event_id], game.round_number, game.table_number, has_won(side, game.sides))
        for game in games
        if game.is_recorded and (side := game.side_of(player.pk))
    ]
    rating, ranked = rating_of(player, simulated)
    current = ratings_are_current(player.organisation)
    return Career(
        player, simulated, rating, ranked, current, score, appearances, listed(partners), listed(opponents), recorded
    )


def public_career(player: Player) -> Career:
    """Without those who did not agree, the rank among them, and the games that the public may not replay."""
    career, agreed = career_of(player), public_keys(player.organisation_id)
    return replace(
        career,
        rating=career.rating and replace(career.rating, rank=None),
        ranked=None,
        events=[
            replace(each, partners=[partner for partner in each.partners if partner.pk in agreed])
            for each in career.events
        ],
        partners=[each for each in career.partners if each.public_key],
        opponents=[each for each in career.opponents if each.public_key],
        recorded=[game for game in career.recorded if game.event.public_replays],
    )


def _scores(player: int, games: list[Game]) -> tuple[Score, dict[int | None, Score], dict[int | None, Score]]:
    """In all, with each partner, and against each opponent. Against somebody, it counts who came before the other."""
    total = Score()
    partners: dict[int | None, Score] = defaultdict(Score)
    opponents: dict[int | None, Score] = defaultdict(Score)
    for game in games:
        own = game.side_of(player)
        assert own is not None
        others = [side for side in game.sides if side is not own]
        for score in (total, *(partners[partner] for partner in own.players if partner != player)):
            score.count(own.place, min(side.place for side in others))
        for side in others:
            for opponent in side.players:
                opponents[opponent].count(own.place, side.place)
    return total, partners, opponents
