"""Pairs at random with the later rounds in mind.

Six teams drawn one round at a time often cannot play a fourth without a rematch. So a small field's remaining
rounds are drawn on trial, and a round is only used if the trial that starts with it ends well.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from random import Random

from .costs import circle_of
from .matching import Matching, match
from .past import Meetings, Past
from .values import Draw, Entrant, Request

TRIALS = 60
HORIZON = 8
"""Dead ends lie in the last few rounds that a field can play, so a trial need not go further than this."""
SMALL_FIELD = 12
LARGEST_PLANNED_FIELD = 48
TABLE_TRIALS = 32
ROOMY_FIELD = 24


def can_dead_end(entries: int, rounds: int) -> bool:
    """While everyone has yet to meet half of the field, a round without repeats exists (Dirac's theorem)."""
    return 2 * rounds > entries


def match_ahead(
    entrants: Sequence[Entrant],
    met: Meetings,
    byes: Mapping[int, int],
    rng: Random,
    *,
    sitting_out: int,
    rounds_left: int,
    meetings: int = 1,
) -> Matching:
    """A random round after which, if possible, no two entries need meet more than `meetings` times."""
    level = [Entrant(entrant.number, keep_apart=entrant.keep_apart) for entrant in entrants]
    if len(level) > LARGEST_PLANNED_FIELD:
        return match(rng.sample(level, len(level)), met, byes, rng, sitting_out)

    planned = min(rounds_left, HORIZON)
    # An organiser may add rounds, so the smallest fields are planned until everyone has met.
    spare = _rounds_possible(level, met, sitting_out, meetings) - planned if len(level) <= SMALL_FIELD else 0
    length = min(planned + max(spare, 0), HORIZON)
    circles = {entrant.number: circle_of(entrant) for entrant in level}
    unrelated = [Entrant(entrant.number) for entrant in level]

    tried: list[tuple[tuple[int, ...], Matching]] = []
    for attempt in range(TRIALS):
        # Putting off every meeting within a family can itself be the dead end.
        field = level if attempt < TRIALS // 2 else unrelated
        rounds, repeats = _trial(field, met.copy(), Counter(byes), rng, sitting_out, length, meetings)
        related = [sum(bool(circles[a]) and circles[a] == circles[b] for a, b in trial.pairs) for trial in rounds]
        faults = (sum(repeats[:planned]), repeats[0], sum(related[:planned]), related[0], sum(repeats))
        if not any(faults) or (faults[1] and length == 1):
            return rounds[0]
        tried.append((faults, rounds[0]))
    # No repeat is accepted now for the sake of a later round, which may never be played.
    return min(tried, key=lambda trial: (trial[0][1], trial[0]))[1]


def seat_ahead(seat: Callable[[Past], Draw], request: Request, past: Past) -> Draw:
    """For tables of more than two: a random round after which, if possible, the next needs no reunion either.

    Sixteen players can play five rounds in fours, but most third rounds leave no fourth.
    """
    is_tight = len(request.entrants) < ROOMY_FIELD and len(request.history) > 1 and request.rounds_left > 1
    candidate = seat(past)
    for _ in range(TABLE_TRIALS if is_tight and not past.has_reunion(candidate) else 0):
        then = Past((*request.history, candidate))
        if not then.has_reunion(seat(then)):
            break
        other = seat(past)
        candidate = candidate if past.has_reunion(other) else other
    return candidate


def _rounds_possible(entrants: Sequence[Entrant], met: Meetings, sitting_out: int, meetings: int) -> int:
    owed = sum(
        max(0, meetings - met.between(entrant.number, other.number))
        for index, entrant in enumerate(entrants)
        for other in entrants[:index]
    )
    return owed // max(1, (len(entrants) - sitting_out) // 2)


def _trial(
    entrants: list[Entrant],
    met: Meetings,
    byes: Counter[int],
    rng: Random,
    sitting_out: int,
    length: int,
    meetings: int,
) -> tuple[list[Matching], list[int]]:
    """Some rounds drawn one after another, and how many meetings too many each has."""
    rounds, repeats = [], []
    for _ in range(length):
        matching = match(rng.sample(entrants, len(entrants)), met, byes, rng, sitting_out)
        rounds.append(matching)
        repeats.append(sum(max(0, met.between(*pair) + 1 - meetings) for pair in matching.pairs))
        byes.update(matching.byes)
        for pair in matching.pairs:
            met.add(*pair)
    return rounds, repeats
