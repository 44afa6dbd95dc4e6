"""Naming prizes, and the prizes that a jury awards."""

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments import limits
from tournaments.codes import new_key
from tournaments.domain.changes import assign, changing
from tournaments.domain.entries.answers import one_line
from tournaments.domain.errors import BadInput, Conflict, changed_meanwhile
from tournaments.domain.standings.prize_order import keeping_the_step, prize_order
from tournaments.domain.standings.read import stored_ranking
from tournaments.domain.standings.visibility import Visibility
from tournaments.models import Entry, Event
from tournaments.models.questions import JuryPrize


def find_jury_prize(event: Event, key: str) -> JuryPrize | None:
    return next((prize for prize in event.jury_prizes if prize["key"] == key), None)


def name_prizes(event: Event, by: str, names: Mapping[str, str]) -> None:
    """Gives names by the prizes' keys. An empty name takes it away."""
    with changing(event, by) as change:
        slots = {slot.key: slot for slot in prize_order(event)}
        for key, typed in names.items():
            if key not in slots:
                raise BadInput(_("This event has no prize with the key “%(key)s”.") % {"key": key})
            slot, name = slots[key], one_line(typed)
            if name == slot.name:
                continue
            if slot.kind == "jury":
                _replace(event, _stored(event, slot.owner) | {"name": _jury_name(name)})
            else:
                named = {**event.prize_names, key: name}
                assign(event, {"prize_names": {each: text for each, text in named.items() if text}})
            change.log(gettext_noop("Prize named"), before={"name": slot.name or slot.earned_by}, after={"name": name})
        _refuse_same_names(event.jury_prizes)


def add_jury_prize(event: Event, by: str, name: str) -> JuryPrize:
    prize = JuryPrize(key=new_key(), name=_jury_name(name), entries=[], reason="")
    with changing(event, by) as change:
        if len(event.jury_prizes) >= limits.JURY_PRIZES:
            raise BadInput(_("An event has at most %(most)s jury prizes.") % {"most": limits.JURY_PRIZES})
        _refuse_same_names([*event.jury_prizes, prize])
        with keeping_the_step(event):
            assign(event, {"jury_prizes": [*event.jury_prizes, prize]})
        change.log(gettext_noop("Jury prize added"), after={"name": prize["name"]})
    return prize


def remove_jury_prize(event: Event, by: str, key: str) -> None:
    with changing(event, by) as change:
        prize = _stored(event, key)
        with keeping_the_step(event):
            assign(event, {"jury_prizes": [each for each in event.jury_prizes if each is not prize]})
        change.log(gettext_noop("Jury prize removed"), before=_audited(prize))


def award_jury_prize(
    event: Event, by: str, key: str, entries: Sequence[int], reason: str = "", *, as_volunteer: bool = False
) -> JuryPrize:
    """Notes the jury's winners by their numbers. None takes the decision back.

    Once the event is finished and its prizes are public, a volunteer can no longer do so.
    """
    with changing(event, by) as change:
        if as_volunteer and not Visibility(event).is_held:
            change.refuse_if_finished()
        for number in entries:
            _check_winner(event, number)
        old = _stored(event, key)
        new = old | {"entries": sorted(set(entries)), "reason": one_line(reason)}
        if new != old:
            _replace(event, new)
            change.log(gettext_noop("Jury prize awarded"), before=_audited(old), after=_audited(new))
    return new


def take_from_jury_prizes(entry: Entry) -> None:
    """For an entry that is about to be deleted, whose number may go to another."""
    for prize in entry.event.jury_prizes:
        if entry.number in prize["entries"]:
            _replace(entry.event, prize | {"entries": [each for each in prize["entries"] if each != entry.number]})


def _check_winner(event: Event, number: int) -> None:
    entry = event.entries.filter(number=number).first()
    if entry is None:
        raise BadInput(_("Nobody has number %(number)s.") % {"number": number})
    row = stored_ranking(event).by_entry.get(number)
    if row is None:
        raise Conflict(_("%(entry)s is not in the standings yet.") % {"entry": entry}, "not-ranked")
    if not row.competing:
        raise Conflict(_("%(entry)s has withdrawn or is disqualified, and wins no prize.") % {"entry": entry}, "out")


def _jury_name(name: str) -> str:
    if name := one_line(name):
        return name
    raise BadInput(_("A jury prize needs a name."))


def _refuse_same_names(prizes: Sequence[JuryPrize]) -> None:
    names = [prize["name"].casefold() for prize in prizes]
    if twice := [prize["name"] for prize in prizes if names.count(prize["name"].casefold()) > 1]:
        raise BadInput(_("“%(label)s” is there already. Use other words.") % {"label": twice[-1]})


def _stored(event: Event, key: str) -> JuryPrize:
    if prize := find_jury_prize(event, key):
        return prize
    raise changed_meanwhile()


def _replace(event: Event, prize: JuryPrize) -> None:
    assign(event, {"jury_prizes": [prize if each["key"] == prize["key"] else each for each in event.jury_prizes]})


def _audited(prize: JuryPrize) -> dict[str, object]:
    return {"name": prize["name"], "entry": prize["entries"], "jury_reason": prize["reason"]}
