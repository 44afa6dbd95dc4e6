"""The events that a player took part in, for the organiser."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import F, Q

from tournaments.domain.entries.members import entries_of
from tournaments.domain.standings.final_places import final_places, latest_rankings, took_part
from tournaments.models import ChampionshipRow, Entry, Event, Member, Placement, Player
from tournaments.ranking import Number


@dataclass(frozen=True)
class Appearance:
    """There is no `place` before the entry has played, and none for a substitute.

    `remark` says why the prizes did not go by that place, if they did not.
    """

    event: Event
    entry: Entry
    partners: list[Player]
    substitute: bool
    place: int | None
    of: int
    points: Number | None
    withdrawn: bool
    disqualified: bool
    remark: str

    @property
    def partner_names(self) -> str:
        return ", ".join(partner.name for partner in self.partners)


def history(player: Player) -> list[Appearance]:
    """Oldest first, in a fixed number of queries."""
    entries = list(entries_of(player).order_by("event__date", "event_id").prefetch_related("members__player"))
    rankings = latest_rankings({entry.event for entry in entries})
    drawn = _drawn_partners(player)
    appearances = []
    for entry in entries:
        ranking = rankings[entry.event_id]
        row = ranking.by_entry.get(entry.number)
        substitute = player not in entry.players
        result = row if row and took_part(row) and not substitute else None
        partners = [each for each in entry.players if each != player] or drawn[entry.event_id]
        appearance = Appearance(
            event=entry.event,
            entry=entry,
            partners=[] if substitute else partners,
            substitute=substitute,
            place=result.rank if result else None,
            of=len(ranking.rows),
            points=entry.event.shown_points(result.points) if result else None,
            withdrawn=entry.withdrawn_at is not None,
            disqualified=bool(row and row.disqualified),
            remark=final_places(entry.event, ranking).remark(result) if result else "",
        )
        appearances.append(appearance)
    return appearances


def championship_places(player: Player) -> list[ChampionshipRow]:
    """The player's rows in the organiser's standings, latest championship first."""
    rows = ChampionshipRow.objects.filter(Q(player=player) | Q(partner=player), public=False)
    return list(rows.select_related("championship", "player", "partner").order_by("-championship_id", "position"))


def _drawn_partners(player: Player) -> dict[int, list[Player]]:
    """By event id: those who sat on the player's side where partners rotate."""
    beside = Placement.objects.filter(
        Q(table__placements__entry__in=player.memberships.values("entry"), table__placements__side=F("side")),
        round__published_at__isnull=False,
    )
    partners = defaultdict(list)
    members = Member.objects.filter(entry__in=beside.values("entry")).exclude(player=player)
    for member in members.select_related("entry", "player").order_by("player__name"):
        partners[member.entry.event_id].append(member.player)
    return partners
