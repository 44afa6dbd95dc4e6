"""Writes the first draft of an article for the local paper.

No verb agrees with a team's name, because that may be singular or plural.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from tournaments.domain.sharing.result import Line, Result, games_in_words, points_in_words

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


def _written(count: int) -> str:
    """A paper writes small numbers out."""
    words = _("one two three four five six seven eight nine ten eleven twelve").split()
    return words[count - 1] if 0 < count <= len(words) else str(count)


def _listed(names: Sequence[str]) -> str:
    if len(names) > MOST_NAMED:
        first, others = names[: MOST_NAMED - 1], len(names) - MOST_NAMED + 1
        return _("%(first)s and %(count)s others") % {"first": ", ".join(first), "count": _written(others)}
    *first, last = names
    return _("%(first)s and %(last)s") % {"first": ", ".join(first), "last": last} if first else last


def _named_or_counted(result: Result, names: Sequence[str]) -> str:
    return _listed(names) if len(names) <= MOST_NAMED else result.counted(len(names), _written)


def _who(lines: Sequence[Line]) -> str:
    """A paper prints people's names, so a team has its players with it."""
    return _listed([f"{line.name} ({people})" if (people := _people(line)) else line.name for line in lines])


def _people(line: Line) -> str:
    people = [_listed(line.players)] if line.players else []
    if line.substitutes:
        stand_ins = ngettext("with substitute %(names)s", "with substitutes %(names)s", len(line.substitutes))
        people.append(stand_ins % {"names": _listed(line.substitutes)})
    return ", ".join(people)


def _headline(result: Result) -> str:
    if not result.winners:
        return f"{result.name}: {result.title.lower()}"
    headline = _("%(event)s won by %(names)s") if result.is_final else _("%(event)s: %(names)s in the lead")
    return headline % {"event": result.name, "names": _listed([line.name for line in result.winners])}


def _opening(result: Result) -> Iterator[str]:
    numbers = result.numbers
    if not numbers.rounds:
        return
    facts = {
        "event": result.name,
        "entrants": result.counted(numbers.entrants, _written),
        "rounds": result.rounds(_written),
        "games": games_in_words(numbers.games, _written),
    }
    if result.is_season:
        if result.is_final:
            yield _("%(event)s has been decided after %(rounds)s, with %(entrants)s taking part.") % facts
        else:
            yield _("%(event)s is now %(rounds)s under way, with %(entrants)s taking part.") % facts
        yield from result.notes
        return
    facts |= {"date": date_format(result.date, "l j F") if result.date else "", "place": result.location}
    if result.location.casefold() not in result.name.casefold():
        yield _("On %(date)s, %(event)s drew %(entrants)s to %(place)s.") % facts
    else:
        yield _("On %(date)s, %(event)s drew %(entrants)s.") % facts
    if result.is_final:
        yield _("They played %(games)s in %(rounds)s.") % facts
    else:
        yield _("So far they have played %(games)s in %(rounds)s.") % facts
    if numbers.pawns > 1:
        yield _("In all, %(count)s pawns came home.") % {"count": _written(numbers.pawns)}


def _podium(result: Result) -> Iterator[str]:
    if not result.leaders:
        yield from _group_leaders(result)
        return
    yield _with_total(result, 1)
    if final := result.numbers.final:
        yield _("The final against %(loser)s ended %(score)s.") % final._asdict()
    said = ""
    for higher, place in pairwise(result.podium):
        above, line = result.podium[higher][-1], result.podium[place][0]
        is_level = line.total == above.total
        yield _with_total(result, place, is_level)
        # A row knows only what put it below the row just above it.
        reason = TIES.get(line.behind_on, "") if is_level and (above, line) in pairwise(result.lines) else ""
        if reason not in ("", said):
            yield _(reason)
        said = reason
    if result.passed_over:
        names = _listed([line.name for line in result.passed_over])
        yield _("The withdrawal of %(names)s moved others up.") % {"names": names}


def _group_leaders(result: Result) -> Iterator[str]:
    leaders: dict[str, list[Line]] = {}
    for line in result.lines:
        if line.group and line.prize_place == 1 and result.numbers.games:
            leaders.setdefault(line.group, []).append(line)
    for group, lines in leaders.items():
        yield _("%(group)s is led by %(names)s.") % {"group": group, "names": _who(lines)}


def _holders(result: Result, place: int) -> str:
    count = len(result.podium[place])
    if result.is_final:
        return {
            1: ngettext("Victory went to %(names)s", "Victory was shared by %(names)s", count),
            2: ngettext("Second place went to %(names)s", "Second place was shared by %(names)s", count),
            3: ngettext("Third place was for %(names)s", "Third place was shared by %(names)s", count),
        }[place]
    return {
        1: ngettext("The lead is held by %(names)s", "The lead is shared by %(names)s", count),
        2: ngettext("Second place is held by %(names)s", "Second place is shared by %(names)s", count),
        3: ngettext("Third place is for %(names)s", "Third place is shared by %(names)s", count),
    }[place]


def _with_total(result: Result, place: int, is_level: bool = False) -> str:
    lines = result.podium[place]
    said, total = _holders(result, place) % {"names": _who(lines)}, result.total_of(lines[0])
    if not total:
        return f"{said}."
    sentence = _("%(sentence)s, also with %(total)s.") if is_level else _("%(sentence)s, with %(total)s.")
    return sentence % {"sentence": said, "total": total}


def _feats(result: Result) -> Iterator[str]:
    numbers = result.numbers
    if top := numbers.top_score:
        best = _("The top score in one event") if result.is_season else _("The top score in one game")
        facts = {"best": best, "points": points_in_words(top.points), "names": _named_or_counted(result, top.names)}
        yield _("%(best)s, %(points)s, was made by %(names)s.") % facts
    if wins := numbers.biggest_wins:
        winners = list(dict.fromkeys(win.winner for win in wins))
        facts = wins[0]._asdict() | {"names": _listed(winners), "games": games_in_words(len(wins), _written)}
        if len(wins) == 1:
            yield _("The biggest win was for %(winner)s: %(score)s against %(loser)s.") % facts
        elif len(winners) <= MOST_NAMED:
            yield _("The biggest win, %(score)s, was scored by %(names)s.") % facts
        else:
            yield _("The biggest win was %(score)s, and %(games)s ended that way.") % facts
    if numbers.only_wins:
        names = _named_or_counted(result, numbers.only_wins)
        if result.is_final:
            yield _("Only %(names)s won every game.") % {"names": names}
        else:
            yield _("So far, only %(names)s won every game.") % {"names": names}


def _prizes(result: Result) -> Iterator[str]:
    for prize in result.other_prizes:
        facts = {"names": _who(prize.winners), "points": points_in_words(prize.value)}
        if prize.name or prize.category:
            title = f"“{prize.name}”" if prize.name else prize.title
            yield _("%(prize)s went to %(names)s.") % (facts | {"prize": title})
            if prize.reason:
                yield _("The jury said: “%(reason)s”") % {"reason": prize.reason}
        elif prize.kind == "poedelprijs":
            yield _("The poedelprijs went to %(names)s.") % facts
        else:
            yield _("The prize for exactly %(points)s was for %(names)s.") % facts
