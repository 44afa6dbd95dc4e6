"""Reads the stored ratings, with their ranks and what they mean in words."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments.domain.ratings.games import settled_events
from tournaments.models import Organisation, Player, PlayerPage, Rating
from tournaments.ranking.ratings import GAMES_FOR_A_RANK, SPREAD, likely_range, wins_in_a_hundred

# Below this deviation, the games have taken away more than half of the doubt that there was at first.
FAIRLY_SURE = 0.7 * SPREAD


@dataclass(frozen=True)
class RatingLine:
    """There is no `rank` before enough games. `public_key` is that of the player's public page, if there is one."""

    stored: Rating
    rank: int | None = None
    public_key: str | None = None

    @property
    def rating(self) -> int:
        return round(self.stored.value)

    @property
    def likely(self) -> tuple[int, int]:
        return likely_range(self.stored.value, self.stored.deviation)

    @property
    def wins_in_a_hundred(self) -> int:
        return wins_in_a_hundred(self.stored.value)

    @property
    def games_to_go(self) -> int:
        return max(GAMES_FOR_A_RANK - self.stored.games, 0)

    @property
    def certainty(self) -> str:
        if self.games_to_go:
            return _("Too early to say")
        return _("Fairly sure") if self.stored.deviation < FAIRLY_SURE else _("A first impression")


def shows_example(organisation: Organisation, asked: bool = False) -> bool:
    """Whether a list is about the simulated events: when that is asked, or while there are no others."""
    kinds = set(settled_events().filter(organisation=organisation).order_by().values_list("simulated", flat=True))
    return True in kinds and (asked or False not in kinds)


def public_keys(organisation_id: int) -> dict[int, str | None]:
    """The address of the public page of each player who has agreed to one."""
    pages = PlayerPage.objects.filter(player__organisation=organisation_id, public_key__isnull=False)
    return dict(pages.values_list("player", "public_key"))


def stored_ratings(organisation_id: int, simulated: bool) -> QuerySet[Rating]:
    return Rating.objects.filter(player__organisation=organisation_id, simulated=simulated)


def rating_list(organisation_id: int, simulated: bool, *, public: bool = False) -> list[RatingLine]:
    """The ranked players, and then the others by their number of games.

    The public's list has only those who agreed, ranked among themselves: a gap would say where another stands.
    """
    keys = public_keys(organisation_id)
    rows = stored_ratings(organisation_id, simulated).select_related("player")
    ranked: list[RatingLine] = []
    waiting = []
    for row in rows.filter(player__in=keys) if public else rows:
        if row.games < GAMES_FOR_A_RANK:
            waiting.append(RatingLine(row, None, keys.get(row.player_id)))
        else:
            is_level = ranked and ranked[-1].rating == round(row.value)
            ranked.append(RatingLine(row, ranked[-1].rank if is_level else len(ranked) + 1, keys.get(row.player_id)))
    return ranked + sorted(waiting, key=lambda line: (-line.stored.games, line.stored.player.name))


def rating_of(player: Player, simulated: bool | None = None) -> tuple[RatingLine | None, int]:
    """The player's line, if they have played a game, and how many players have a rank.

    Unless `simulated` says which, it is that of the examples only for somebody who has no other.
    """
    if simulated is None:
        simulated = not Rating.objects.filter(player=player, simulated=False).exists()
    lines = rating_list(player.organisation_id, simulated)
    own = next((line for line in lines if line.stored.player_id == player.pk), None)
    return own, sum(line.rank is not None for line in lines)
