"""Made-up evenings between known players."""

from tests.helpers import BY, enter, make_event, start_round
from tournaments.domain.changes import changing
from tournaments.domain.entries.entries import NewEntry, create_entries
from tournaments.domain.events.lifecycle import finish_event
from tournaments.models import Rating
from tournaments.tasks import catch_up_ratings

NAMES = ("Ans Bos", "Bert Kok", "Cor Mol", "Dini Pol")


def player(organiser, name):
    return organiser.organisation.players.get_or_create(name=name)[0]


def entered(organiser, names=NAMES, preset="nk", **options):
    """An event of these players, in pairs if it has teams."""
    event, players = make_event(organiser, 0, preset, **options), [player(organiser, name) for name in names]
    size = event.players_per_entry
    with changing(event, BY) as change:
        create_entries(change, [NewEntry(players[at : at + size]) for at in range(0, len(players), size)])
    return event


def play(event, *scores):
    """One round for each pair of scores, between teams 1 and 2."""
    for each in scores:
        enter(start_round(event, [[[1], [2]]]).tables.get(), *each)


def evening(organiser, *scores, names=NAMES, **options):
    event = entered(organiser, names, adapt={"stages": [{"format": "random", "rounds": len(scores)}]}, **options)
    play(event, *scores)
    finish_event(event, BY)
    return event


def rated(simulated=False):
    """The ratings by name, once the owed work is done."""
    catch_up_ratings()
    return {row.player.name: row for row in Rating.objects.filter(simulated=simulated)}


def imported(organiser, points, **options):
    """An event with results only, from each name's points."""
    event = entered(organiser, list(points), "club-evening", name="Long ago", **options)
    with changing(event, BY) as change:
        for entry in event.entries.all():
            event.entries.filter(pk=entry.pk).update(given_points=points[entry.name])
        type(event).objects.filter(pk=event.pk).update(results_only=True, finished_at="2020-01-01T20:00Z")
        change.recount()
    event.refresh_from_db()
    return event
