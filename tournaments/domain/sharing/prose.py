"""Writes the first draft of an article for the local paper.

No sentence has a name as its subject, because a team's name may be singular or plural.
"""

from collections.abc import Iterator, Sequence

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from tournaments.domain.sharing.result import Line, Result, points_in_words

MOST_NAMED = 4
TIES = {
    "wins": gettext_noop("The number of wins broke the tie."),
    "pawn-difference": gettext_noop("The pawn difference broke the tie."),
    "pawns-home": gettext_noop("The number of pawns home broke the tie."),
    "fewest-conceded": gettext_noop("The number of pawns conceded broke the tie."),
    "opponents-points": gettext_noop("The strength of the opponents broke the tie."),
    "head-to-head": gettext_noop("Their own meetings broke the tie."),
    "play-off": gettext_noop("A play-off or a lot broke the tie."),
}


def draft_article(result: Result) -> str:
    paragraphs = ([_headline(result)], _opening(result), _podium(result), _feats(result), _prizes(result))
    return "\n\n".join(filter(None, (*(" ".join(sentences) for sentences in paragraphs), result.simulated)))


def _listed(names: Sequence[str]) -> str:
    if len(names) > MOST_NAMED:
        shown = names[: MOST_NAMED - 1]
        return _("%(first)s and %(count)s others") % {"first": ", ".join(shown), "count": len(names) - len(shown)}
    *first, last = names
    return _("%(first)s and %(last)s") % {"first": ", ".join(first), "last": last} if first else last


def _who(lines: Sequence[Line]) -> str:
    """A paper prints people's names, so a team has its players with it."""
    return _listed([f"{line.name} ({_listed(line.players)})" if line.players else line.name for line in lines])


def _headline(result: Result) -> str:
    if not result.winners:
        return f"{result.name}: {result.title.lower()}"
    headline = _("%(event)s won by %(names)s") if result.is_final else _("%(event)s: %(names)s in the lead")
    return headline % {"event": result.name, "names": _listed([line.name for line in result.winners])}


def _opening(result: Result) -> Iterator[str]:
    numbers = result.numbers
    facts = {"event": result.name, "entrants": result.entrants, "rounds": result.rounds, "games": result.games}
    if not numbers.rounds:
        return
    if result.is_season:
        if result.is_final:
            yield _("%(event)s has been decided after %(rounds)s, with %(entrants)s taking part.") % facts
        else:
            yield _("%(event)s is now %(rounds)s under way, with %(entrants)s taking part.") % facts
        yield from result.notes
        return
    facts |= {"date": date_format(result.date, "l j F") if result.date else "", "place": result.location}
    if result.location.casefold() not in result.name.casefold():
        yield _("On %(date)s, %(entrants)s came to %(place)s for %(event)s.") % facts
    else:
        yield _("On %(date)s, %(entrants)s took part in %(event)s.") % facts
    if result.is_final:
        yield _("They played %(games)s in %(rounds)s.") % facts
    else:
        yield _("So far they have played %(games)s in %(rounds)s.") % facts
    if numbers.pawns > 1:
        yield _("In all, %(count)s pawns came home.") % {"count": numbers.pawns}


def _podium(result: Result) -> Iterator[str]:
    if not result.leaders:
        return
    if result.is_final:
        first = ngettext("Victory went to %(names)s", "Victory was shared by %(names)s", len(result.leaders))
        lower = {2: _("Second place was for %(names)s"), 3: _("Third place went to %(names)s")}
    else:
        first = ngettext("The lead is held by %(names)s", "The lead is shared by %(names)s", len(result.leaders))
        lower = {2: _("Second place is for %(names)s"), 3: _("Third place is held by %(names)s")}
    yield _with_total(result, first, result.leaders)
    if final := result.numbers.final:
        yield _("The final against %(loser)s ended %(score)s.") % final._asdict()
    above, said = result.leaders[0], ""
    for place, sentence in lower.items():
        if lines := result.podium.get(place):
            yield _with_total(result, sentence, lines)
            reason = TIES.get(lines[0].behind_on, "") if lines[0].total == above.total else ""
            if reason not in ("", said):
                yield _(reason)
            above, said = lines[0], reason


def _with_total(result: Result, sentence: str, lines: Sequence[Line]) -> str:
    said, total = sentence % {"names": _who(lines)}, result.total_of(lines[0])
    return _("%(sentence)s, with %(total)s.") % {"sentence": said, "total": total} if total else f"{said}."


def _feats(result: Result) -> Iterator[str]:
    if top := result.numbers.top_score:
        best = _("The top score in one event") if result.is_season else _("The top score in one game")
        facts = {"best": best, "points": points_in_words(top.points), "times": top.times}
        if len(top.names) <= MOST_NAMED:
            yield _("%(best)s, %(points)s, was made by %(names)s.") % (facts | {"names": _listed(top.names)})
        elif len(top.most_often) <= MOST_NAMED:
            sentence = _("%(best)s, %(points)s, was made %(times)s times, most often by %(names)s.")
            yield sentence % (facts | {"names": _listed(top.most_often)})
        else:
            yield _("%(best)s, %(points)s, was made %(times)s times.") % facts
    if win := result.numbers.biggest_win:
        yield _("The biggest win was for %(winner)s: %(score)s against %(loser)s.") % win._asdict()


def _prizes(result: Result) -> Iterator[str]:
    for prize in result.other_prizes:
        facts = {"names": _who(prize.winners), "points": points_in_words(prize.value)}
        if prize.kind == "poedelprijs":
            yield _("The poedelprijs went to %(names)s.") % facts
        else:
            yield _("The prize for exactly %(points)s was for %(names)s.") % facts
