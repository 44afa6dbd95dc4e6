"""Sends the best of an event or a championship to a final event, as the same players."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.domain.championships.read import season_standings
from tournaments.domain.changes import changing
from tournaments.domain.entries.entries import NewEntry, create_entries, joined_names
from tournaments.domain.errors import BadInput, Conflict
from tournaments.domain.standings.final_places import latest_rankings, took_part
from tournaments.formatting import short_list
from tournaments.models import Championship, Entry, Event, Member, Player


@dataclass(frozen=True)
class Candidate:
    """`key` names it when a tie is settled. `details` are those of the entry that it becomes."""

    key: str
    rank: int
    players: list[Player]
    details: NewEntry

    @property
    def name(self) -> str:
        return self.details.name or joined_names(self.players)


@dataclass(frozen=True)
class Selection:
    """The best of one source. Those in `level` tie for the last `places_left` places."""

    source: Event | Championship
    through: list[Candidate]
    level: list[Candidate] = field(default_factory=list)
    places_left: int = 0


@dataclass(frozen=True)
class Sent:
    added: list[Entry]
    passed_over: list[str]
    """For each qualifier that was not added, why."""


def best_of(source: Event | Championship, places: int, each_event: bool = False) -> list[Selection]:
    """Selects the best of an event, of a championship's standings, or of each of its finished events."""
    if isinstance(source, Event):
        return _best_of_events([source], places)
    return _best_of_championship(source, places, each_event)


def _best_of_events(events: Sequence[Event], places: int) -> list[Selection]:
    """Entries that withdrew, were disqualified or never came do not go through."""
    for event in events:
        if not event.finished_at:
            raise Conflict(_("Finish %(event)s first: its places can still change.") % {"event": event}, "unfinished")
        _refuse_unless_counted(event.standings_are_current)
    rankings = latest_rankings(events)
    everybody = Entry.objects.filter(event__in=events).prefetch_related("members__player")
    entries = {(entry.event_id, entry.number): entry for entry in everybody}

    def candidate(event: Event, number: int, rank: int) -> Candidate:
        entry = entries[event.pk, number]
        details = NewEntry((), entry.team_name, email=entry.email, phone=entry.phone, keep_apart=entry.keep_apart)
        return Candidate(f"{event.slug}:{number}", rank, entry.players, details)

    selections = []
    for event in events:
        rows = [row for row in rankings[event.pk].rows if row.competing and took_part(row)]
        selections.append(_cut(event, [candidate(event, row.entry, row.rank) for row in rows], places))
    return selections


def _best_of_championship(championship: Championship, places: int, each_event: bool) -> list[Selection]:
    standings = season_standings(championship, public=False)
    _refuse_unless_counted(standings.current)
    if not standings.events:
        raise Conflict(_("None of this championship's events is finished yet."), "unfinished")
    if each_event:
        return _best_of_events(standings.events, places)
    candidates = [
        Candidate("+".join(str(player.pk) for player in line.players), line.rank, line.players, NewEntry(()))
        for line in standings.lines()
        if line.rank is not None
    ]
    return [_cut(championship, candidates, places)]


def _refuse_unless_counted(current: bool) -> None:
    if not current:
        raise Conflict(_("The standings are being counted. Please try again in a moment."), "counting")


def _cut(source: Event | Championship, candidates: list[Candidate], places: int) -> Selection:
    if len(candidates) <= places or candidates[places].rank != candidates[places - 1].rank:
        return Selection(source, candidates[:places])
    tied_rank = candidates[places].rank
    through = [each for each in candidates if each.rank < tied_rank]
    return Selection(source, through, [each for each in candidates if each.rank == tied_rank], places - len(through))


def players_in(event: Event) -> set[int]:
    return set(Member.objects.filter(entry__event=event).values_list("player", flat=True))


def check_final(final: Event, selections: Sequence[Selection]) -> None:
    for selection in selections:
        if selection.source.organisation_id != final.organisation_id:
            raise BadInput(_("That event belongs to another organisation."))
        if selection.source == final:
            raise BadInput(_("Choose another event as the final."))
        if unnamed := [each.name for each in (*selection.through, *selection.level) if not each.players]:
            message = _("First fill in the players' names of %(teams)s, in %(source)s.")
            raise BadInput(message % {"teams": short_list(unnamed), "source": selection.source})
        if any(len(each.players) < final.players_per_entry for each in (*selection.through, *selection.level)):
            message = _("%(source)s ranks players alone, but %(final)s takes pairs. Choose a final for individuals.")
            raise BadInput(message % {"source": selection.source, "final": final})


def send_qualifiers(final: Event, by: str, selections: Sequence[Selection], chosen: Collection[str] = ()) -> Sent:
    """Enters the selected in the final.

    `chosen` has the keys of those who go through on a tie. A pair enters a final for individuals as two.
    """
    with changing(final, by) as change:
        change.refuse_if_finished()
        check_final(final, selections)
        present = players_in(final)
        qualifiers = [each for selection in selections for each in _settled(selection, chosen, present)]
        new, passed_over = [], []
        for entry in (entry for each in qualifiers for entry in _as_entries(each, final)):
            players = [player for player in entry.players if isinstance(player, Player)]
            if reason := _obstacle(players, present):
                passed_over.append(reason)
            else:
                new.append(entry)
                present.update(player.pk for player in players)
        if not new:
            return Sent([], passed_over)
        added = create_entries(change, new)
        after = {"from": [str(each.source) for each in selections], "entries": [entry.number for entry in added]}
        change.log(gettext_noop("Qualifiers added"), after=after)
    return Sent(added, passed_over)


def already_sent(selection: Selection, present: Collection[int]) -> list[Candidate]:
    """Those of the tie who are in the final."""
    return [each for each in selection.level if all(player.pk in present for player in each.players)]


def _settled(selection: Selection, chosen: Collection[str], present: Collection[int]) -> list[Candidate]:
    """Without a choice, a tie that was settled the first time stays settled."""
    picked = [each for each in selection.level if each.key in chosen]
    picked = picked or already_sent(selection, present)[: selection.places_left]
    if len(picked) != selection.places_left:
        message = _("In %(source)s, %(names)s are level. Choose exactly %(places)s of them.")
        names = short_list(each.name for each in selection.level)
        values = {"source": selection.source, "names": names, "places": selection.places_left}
        raise Conflict(message % values, "tie-at-cut")
    return [*selection.through, *picked]


def _as_entries(candidate: Candidate, final: Event) -> list[NewEntry]:
    if len(candidate.players) == final.players_per_entry:
        return [replace(candidate.details, players=candidate.players)]
    return [replace(candidate.details, players=[player], name="") for player in candidate.players]


def _obstacle(players: list[Player], present: Collection[int]) -> str:
    names = joined_names(players)
    taken = [player for player in players if player.pk in present]
    if any(player.erased for player in players):
        return _("%(names)s: an erased player cannot enter.") % {"names": names}
    if len(taken) == len(players):
        return _("%(names)s: already in the final.") % {"names": names}
    if taken:
        return _("%(names)s: %(name)s is already in the final with another partner.") % {
            "names": names,
            "name": taken[0],
        }
    return ""
