"""Makes one player of several records."""

from collections import defaultdict

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.domain.championships.championships import recount
from tournaments.domain.changes import assign, changing
from tournaments.domain.entries.members import joined_names
from tournaments.domain.errors import Conflict
from tournaments.domain.players.duplicates import Duplicates, check_two_players
from tournaments.domain.players.pages import merge_pages
from tournaments.domain.players.players import changing_players, events_by_player
from tournaments.domain.ratings.seeding import outdating_seeded_drafts
from tournaments.formatting import short_list
from tournaments.models import (
    Championship,
    ChampionshipRow,
    DifferentPeople,
    Entry,
    Event,
    Member,
    Organisation,
    Player,
    Substitution,
)
from tournaments.models.introspection import relations_to

MERGED = gettext_noop("Players merged")
AT_A_TIME = 400


def refuse_if_they_met(keep: Player, gone: Player) -> None:
    events = events_by_player(Q(player__in=[keep, gone]))
    if both := Event.objects.filter(pk__in=events[keep.pk] & events[gone.pk]):
        message = _("%(one)s and %(other)s both play in %(events)s, so they cannot be one person.")
        raise Conflict(message % {"one": keep, "other": gone, "events": short_list(both)}, "same-event")


def merge_players(keep: Player, gone: Player, by: str) -> None:
    """Makes two records one. All of `gone` becomes `keep`'s, whose name stays. It cannot be undone."""
    check_two_players(keep, gone)
    with changing_players(keep.organisation_id, keep, gone):
        refuse_if_they_met(keep, gone)
        _merge(keep.organisation_id, {gone: keep}, by)


def merge_namesakes(organisation: Organisation, by: str, up_to: int | None = None) -> int:
    """Into the oldest record of each name, and says how many went. Records newer than id `up_to` were not seen."""
    with changing_players(organisation.pk):
        merges = [
            (gone, keep)
            for keep, *rest in Duplicates(organisation).namesakes()
            for gone in rest
            if up_to is None or gone.pk <= up_to
        ]
        for start in range(0, len(merges), AT_A_TIME):
            _merge(organisation.pk, dict(merges[start : start + AT_A_TIME]), by)
    return len(merges)


def _merge(organisation_id: int, kept: dict[Player, Player], by: str) -> None:
    """`kept` has, for each record that goes, the one that stays."""
    places: dict[Event, list[tuple[Entry, Player]]] = defaultdict(list)
    for member in Member.objects.filter(player__in=kept).select_related("entry__event", "player"):
        places[member.entry.event].append((member.entry, member.player))
    for stand_in in Substitution.objects.filter(player__in=kept).select_related("member__entry__event", "player"):
        places[stand_in.member.entry.event].append((stand_in.member.entry, stand_in.player))

    for gone, keep in kept.items():
        assign(keep, {"merged_uuids": sorted(map(str, (keep.uuids | gone.uuids) - {keep.uuid}))})
    merge_pages(kept)
    with outdating_seeded_drafts(organisation_id):
        _hand_over({gone.pk: keep.pk for gone, keep in kept.items()})
    for event in sorted(places, key=lambda event: event.pk):
        with changing(event, by) as change:
            for entry, gone in dict.fromkeys(places[event]):
                keep = kept[gone]
                if gone.name != keep.name and not entry.has_own_name:
                    assign(entry, {"name": joined_names(entry.players)})
                change.log(MERGED, entry, before={"name": gone.name}, after={"name": keep.name})
    # This takes the championships' locks, so that no count stores a row for a player who is about to go.
    recount(Championship.objects.filter(organisation=organisation_id))
    Player.objects.filter(pk__in=[gone.pk for gone in kept]).delete()


def _hand_over(kept: dict[int, int]) -> None:
    """Whatever points at a player, in any app. Championship rows are derived, and are counted again."""
    for relation in relations_to(Player):
        model, column = relation.related_model, relation.field.attname
        if model is not ChampionshipRow:
            rows = list(model._default_manager.filter(**{f"{column}__in": kept}))
            for row in rows:
                setattr(row, column, kept[getattr(row, column)])
            model._default_manager.bulk_update(rows, [relation.field.name])

    known = DifferentPeople.objects.filter(Q(first__in=kept) | Q(second__in=kept)).values_list("first", "second")
    pairs = [sorted(kept.get(player, player) for player in pair) for pair in known]
    DifferentPeople.objects.bulk_create(
        [DifferentPeople(first_id=first, second_id=second) for first, second in pairs if first != second],
        ignore_conflicts=True,
    )
