"""Sends the best of an event or a championship to a final event, as the same players."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from math import inf

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.domain.championships.read import season_standings
from tournaments.domain.changes import changing
from tournaments.domain.entries.entries import NewEntry, create_entries
from tournaments.domain.entries.members import joined_names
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
    def is_erased(self) -> bool:
        return any(player.erased for player in self.players)

    @property
    def name(self) -> str:
        return self.details.name or joined_names(self.players)


Ranked = tuple[Event | Championship, list[Candidate]]


@dataclass(frozen=True)
class Selection:
    """The best of one source. Those in `level` tie for the last `places_left` places.

    `erased` would have been among them, but cannot enter. `below` are all the others.
    """

    source: Event | Championship
    through: list[Candidate]
    level: list[Candidate] = field(default_factory=list)
    places_left: int = 0
    erased: list[Candidate] = field(default_factory=list)
    below: list[Candidate] = field(default_factory=list)


@dataclass(frozen=True)
class Sent:
    added: list[Entry]
    passed_over: list[str]
    """For each qualifier that was not added, why."""


def best_of(
    source: Event | Championship, places: int, each_event: bool = False, pass_on: bool = False
) -> list[Selection]:
    """Selects the best of an event, of a championship's standings, or of each of its finished events.

    With `pass_on`, the place of an erased player goes to the next.
    """
    ranked = _of_events([source]) if isinstance(source, Event) else _of_championship(source, each_event)
    return [_cut(each, candidates, places, pass_on) for each, candidates in ranked]


def _of_events(events: Sequence[Event]) -> list[Ranked]:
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

    ranked: list[Ranked] = []
    for event in events:
        rows = [row for row in rankings[event.pk].rows if row.competing and took_part(row)]
        ranked.append((event, [candidate(event, row.entry, row.rank) for row in rows]))
    return ranked


def _of_championship(championship: Championship, each_event: bool) -> list[Ranked]:
    standings = season_standings(championship, public=False)
    _refuse_unless_counted(standings.current)
    if not standings.events:
        raise Conflict(_("None of this championship's events is finished yet."), "unfinished")
    if each_event:
        return _of_events(standings.events)
    candidates = [
        Candidate("+".join(str(player.pk) for player in line.players), line.rank, line.players, NewEntry(()))
        for line in standings.lines()
        if line.rank is not None
    ]
    return [(championship, candidates)]


def _refuse_unless_counted(current: bool) -> None:
    if not current:
        raise Conflict(_("The standings are being counted. Please try again in a moment."), "counting")


def _cut(source: Event | Championship, everybody: list[Candidate], places: int, pass_on: bool) -> Selection:
    competing = [each for each in everybody if not (pass_on and each.is_erased)]
    last_rank = competing[places - 1].rank if len(competing) >= places else inf
    best = [each for each in competing if each.rank <= last_rank]
    level = [each for each in best if each.rank == last_rank] if len(best) > places else []
    through, tied = best[: len(best) - len(level)], _keys(level)
    return Selection(
        source,
        [each for each in through if not each.is_erased],
        level,
        places - len(through) if level else 0,
        erased=[each for each in everybody if each.is_erased and each.rank <= last_rank and each.key not in tied],
        below=competing[len(best) :],
    )


def _keys(candidates: Iterable[Candidate]) -> set[str]:
    return {each.key for each in candidates}


def unfinished_events(source: Event | Championship) -> list[Event]:
    """The events of a championship that do not count yet, so that its best can still change."""
    return [] if isinstance(source, Event) else list(source.events.filter(finished_at=None).order_by("date", "pk"))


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


@dataclass(frozen=True)
class Plan:
    """What sending does: the entries that it adds, and for each qualifier that it does not add, why."""

    new: list[NewEntry]
    passed_over: list[str]


def plan_sending(final: Event, selections: Sequence[Selection], picked: Sequence[Candidate] = ()) -> Plan:
    """What the preview shows and `send_qualifiers` does. `picked` are those who go through on a tie."""
    present, picked_keys = players_in(final), _keys(picked)
    new, passed_over = [], []
    for selection in selections:
        passed_over += [_obstacle(each.players, present) for each in selection.erased]
        qualifiers = [*selection.through, *(each for each in selection.level if each.key in picked_keys)]
        for entry in (entry for each in qualifiers for entry in _as_entries(each, final)):
            players = [player for player in entry.players if isinstance(player, Player)]
            if reason := _obstacle(players, present):
                passed_over.append(reason)
            else:
                new.append(entry)
                present.update(player.pk for player in players)
    return Plan(new, passed_over)


def send_qualifiers(final: Event, by: str, selections: Sequence[Selection], chosen: Collection[str] = ()) -> Sent:
    """Enters the selected in the final.

    `chosen` has the keys of those who go through on a tie. A pair enters a final for individuals as two.
    """
    with changing(final, by) as change:
        change.refuse_if_finished()
        check_final(final, selections)
        sent, chosen = _keys(sent_before(final, selections)), set(chosen)
        picked = [each for selection in selections for each in _settled(selection, chosen, sent)]
        plan = plan_sending(final, selections, picked)
        if not plan.new:
            return Sent([], plan.passed_over)
        added = create_entries(change, plan.new)
        after = {"from": [str(each.source) for each in selections], "entries": [entry.number for entry in added]}
        change.log(gettext_noop("Qualifiers added"), after=after)
    return Sent(added, plan.passed_over)


def sent_before(final: Event, selections: Sequence[Selection]) -> list[Candidate]:
    """Those at or below a cut who are in the final and have not withdrawn, unless they qualified outright elsewhere."""
    staying = set(Member.objects.filter(entry__event=final, entry__withdrawn_at=None).values_list("player", flat=True))
    staying -= {player.pk for selection in selections for each in selection.through for player in each.players}
    candidates = (each for selection in selections for each in (*selection.level, *selection.below))
    return [each for each in candidates if all(player.pk in staying for player in each.players)]


def _settled(selection: Selection, chosen: Collection[str], sent: set[str]) -> list[Candidate]:
    """Without a choice, a tie that was settled the first time stays settled."""
    earlier = [each for each in selection.level if each.key in sent]
    picked = [each for each in selection.level if each.key in chosen] or earlier[: selection.places_left]
    if len(picked) != selection.places_left:
        message = _("In %(source)s, %(names)s are level. Choose exactly %(places)s of them.")
        names = short_list(each.name for each in selection.level)
        values = {"source": selection.source, "names": names, "places": selection.places_left}
        raise Conflict(message % values, "tie-at-cut")
    picked_keys = _keys(picked)
    replaced = [each.name for each in earlier if each.key not in picked_keys]
    if replaced and picked_keys - sent:
        message = _("%(names)s went through on this tie before. To choose otherwise, first remove them from the final.")
        raise Conflict(message % {"names": short_list(replaced)}, "tie-settled")
    return picked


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
