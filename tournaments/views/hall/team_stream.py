"""Sends a team's open page the parts that have changed, so that no phone has to ask."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from django.http import HttpRequest
from django.utils import timezone, translation

from tournaments.domain.hall.team_page import table_cards
from tournaments.domain.news import Topic
from tournaments.models import Entry, Event
from tournaments.views.hall.team_parts import TeamParts, with_token
from tournaments.web.live import Listener, Message, Update, Urgency

Messages = Iterator[tuple["TeamListener", Message]]
Maker = Callable[[Event, Sequence["TeamListener"]], Messages]


class TeamListener(Listener):
    """One phone that shows an entry's page."""

    pause_for_each = 0

    def __init__(self, request: HttpRequest, entry: Entry) -> None:
        of_the_event = (Topic.TEAMS, Topic.ROUND, Topic.CLOCK, Topic.ANNOUNCEMENTS, Topic.STANDINGS)
        super().__init__(entry.event, Topic.ENTRY.of(entry.pk), *(topic.of(entry.event_id) for topic in of_the_event))
        self.request = request
        self.group = self.entry_id = entry.pk
        self.code = entry.code
        self.audience = (entry.event_id, translation.get_language(), request.get_host())
        self.shown: dict[str, int] = {}
        self.table_id: int | None = None
        self.shows_clock = False
        self.awaited_revision = 0

    def open(self) -> Iterable[Update]:
        return [WHOLE_PAGE]

    def hear(self, topic: str, number: int) -> Iterable[Update]:
        if topic == Topic.ENTRY:
            self.awaited_revision = max(self.awaited_revision, number)
        # Any result in the hall may change a place, but only the team's own cannot wait.
        if topic == Topic.STANDINGS and 0 < self.awaited_revision <= number:
            self.awaited_revision = 0
            return [OWN_RESULT]
        return UPDATES.get(topic) or super().hear(topic, number)

    def changed(self, part: str, html: str, **facts: object) -> Messages:
        """The message for a part, unless this phone has it."""
        if self.shown.get(part) != hash(html):
            self.shown[part] = hash(html)
            yield self, {"part": part, **facts, "html": with_token(html, self.request)}


def _for_each_audience(make: Maker, listeners: Sequence[TeamListener]) -> Messages:
    audiences = defaultdict(list)
    for listener in listeners:
        audiences[listener.audience].append(listener)
    events = Event.objects.in_bulk({event_id for event_id, _language, _host in audiences})
    for (event_id, language, _host), audience in audiences.items():
        if event := events.get(event_id):
            with translation.override(language), timezone.override(event.zone):
                yield from make(event, audience)


def _own_parts(event: Event, listeners: Sequence[TeamListener], *, now: bool, results: bool) -> Messages:
    entries = {entry.code: entry for entry in event.entries.filter(pk__in={each.entry_id for each in listeners})}
    phones = defaultdict(list)
    for listener in listeners:
        if listener.code in entries:
            phones[entries[listener.code]].append(listener)
        else:
            yield listener, {"changed": {Topic.GONE: 0}}
    parts = TeamParts(listeners[0].request, event, list(phones))
    for entry, of_this_entry in phones.items():
        if now:
            html, seat = parts.now(entry), parts.seats[entry]
            facts = {"round": seat.round and seat.round.number, "table": seat.table and seat.table.number}
            for listener in of_this_entry:
                listener.table_id = seat.table.pk if seat.table else None
                listener.shows_clock = 'id="clock"' in html
                yield from listener.changed("now", html, **facts)
        if results:
            html = parts.results(entry)
            for listener in of_this_entry:
                yield from listener.changed("results", html)


def _new_tables(event: Event, listeners: Sequence[TeamListener]) -> Messages:
    """Only the table and who sits there. That is ready for a whole hall long before the rest of `now` is."""
    if event.finished_at or (round_ := event.current_round) is None:
        return
    parts = TeamParts(listeners[0].request, event)
    cards = table_cards(round_, {listener.entry_id for listener in listeners})
    rendered: dict[int, str] = {}
    for listener in listeners:
        card = cards.get(listener.entry_id)
        if card and card.table_id != listener.table_id and card.codes[listener.entry_id] == listener.code:
            if card.table_id not in rendered:
                shown = {"announcements": parts.announcements, "round": round_, "card": card}
                rendered[card.table_id] = parts.render("team_new_table", **shown)
            facts = {"round": round_.number, "table": card.number, "brief": True}
            yield from listener.changed("now", rendered[card.table_id], **facts)


def _clocks(event: Event, listeners: Sequence[TeamListener]) -> Messages:
    if round_ := event.current_round:
        parts = TeamParts(listeners[0].request, event)
        extra = dict(round_.tables.exclude(extra_seconds=0).values_list("pk", "extra_seconds"))
        for listener in listeners:
            if listener.shows_clock:
                yield from _inner_part(listener, "clock", parts.clock(round_, extra.get(listener.table_id or 0, 0)))


def _announcements(event: Event, listeners: Sequence[TeamListener]) -> Messages:
    html = TeamParts(listeners[0].request, event).announcements
    for listener in listeners:
        yield from _inner_part(listener, "announcements", html)


def _inner_part(listener: TeamListener, part: str, html: str) -> Messages:
    """These lie inside `now`, which is then no longer as it was sent."""
    listener.shown.pop("now", None)
    yield listener, {"part": part, "html": html}


def _update(make: Maker, urgency: Urgency, teams_at_a_time: int) -> Update:
    return Update(partial(_for_each_audience, make), urgency, teams_at_a_time)


NOW = _update(partial(_own_parts, now=True, results=False), Urgency.SOON, 50)
WHOLE_PAGE = _update(partial(_own_parts, now=True, results=True), Urgency.SOON, 50)
OWN_RESULT = _update(partial(_own_parts, now=False, results=True), Urgency.SOON, 50)
UPDATES: dict[str, list[Update]] = {
    Topic.ENTRY: [NOW],
    Topic.TEAMS: [WHOLE_PAGE],
    Topic.ROUND: [_update(_new_tables, Urgency.AT_ONCE, 250), NOW],
    Topic.CLOCK: [_update(_clocks, Urgency.AT_ONCE, 250)],
    Topic.ANNOUNCEMENTS: [_update(_announcements, Urgency.AT_ONCE, 250)],
    Topic.STANDINGS: [_update(partial(_own_parts, now=False, results=True), Urgency.WHEN_QUIET, 25)],
}
