"""The next evening of a club: a copy of the last one, in the same season."""

import datetime
import re
from dataclasses import dataclass, replace

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.domain.championships.championships import lock, update_championship
from tournaments.domain.changes import transaction_in_turn
from tournaments.domain.errors import Conflict
from tournaments.domain.events.lifecycle import as_preset, create_event
from tournaments.domain.events.presets import Preset
from tournaments.models import Championship, Event
from tournaments.score_sheets.dates import find_date

USUAL_GAP = datetime.timedelta(weeks=1)
# The evening's number, which is neither a year nor a part of a date.
_COUNTER = re.compile(r"(?<![\d/.-])\d{1,3}(?![\d/-]|\.\d)")


@dataclass(frozen=True)
class NextEvening:
    """What is proposed. `like` is the event whose settings are copied."""

    like: Event
    seasons: list[Championship]
    name: str
    date: datetime.date

    @property
    def preset(self) -> Preset:
        preset = as_preset(self.like)
        kept = {"simulated": self.like.simulated, "self_recording": self.like.self_recording}
        return replace(preset, settings={**preset.settings, **kept})

    @property
    def unfinished(self) -> list[Event]:
        """Evenings that have been made already."""
        return list(Event.objects.filter(championships__in=self.seasons, finished_at=None).distinct())


def propose(after: Event | Championship) -> NextEvening:
    """Follows an event and joins its seasons, or follows a season's last event. Settings come from a played one."""
    seasons = [after] if isinstance(after, Championship) else list(after.championships.all())
    events = list(Event.objects.filter(championships__in=seasons).distinct().order_by("date", "pk"))
    if isinstance(after, Championship):
        if not events:
            raise Conflict(
                _("This season has no evening to copy yet. Make an event, and add it to the season."), "empty"
            )
        after = events[-1]
    events = events or [after]
    played = [event for event in events if not event.results_only]
    like = played[-1] if after.results_only and played else after
    return NextEvening(like, seasons, _next_name(events), _next_date(events))


def _next_name(events: list[Event]) -> str:
    last = events[-1].name
    if written := find_date(last):
        last = written.rest
    if counter := _COUNTER.search(last):
        name = f"{last[: counter.start()]}{int(counter[0]) + 1}{last[counter.end() :]}"
        return name[: limits.NAME_LENGTH]
    return _("Evening %(number)s") % {"number": len(events) + 1}


def _next_date(events: list[Event]) -> datetime.date:
    """Today, unless the last evening is not over yet. Then it is as far on as that was from the one before."""
    today = timezone.localdate(timezone=events[-1].zone)
    dates = sorted({event.date for event in events if not event.undated})
    if not dates or dates[-1] < today:
        return max(today, events[-1].date)
    gap = dates[-1] - dates[-2] if len(dates) > 1 else USUAL_GAP
    return dates[-1] + min(gap, 5 * USUAL_GAP, datetime.date.max - dates[-1])


def make_next_evening(proposal: NextEvening, by: str, preset: Preset | None = None) -> Event:
    """Makes the event, without entries. A season that was over goes on. `preset` is the proposal's, adapted."""
    with transaction_in_turn():
        seasons = [season for season in sorted(proposal.seasons, key=lambda season: season.pk) if lock(season)]
        if Event.objects.filter(championships__in=seasons, name=proposal.name, date=proposal.date).exists():
            raise Conflict(_("The season already has “%(name)s” on that day.") % {"name": proposal.name}, "exists")
        event = create_event(proposal.like.organisation, by, proposal.name, proposal.date, preset or proposal.preset)
        for season in seasons:
            update_championship(season, [*season.events.all(), event], is_over=False)
    return event
