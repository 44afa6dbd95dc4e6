"""Championships and players at a large size, with made-up names: `python -m benchmarks.seasons`."""

import os
import time
from contextlib import contextmanager
from random import Random

import django

EVENTS = 4
TEAMS = 1_000
ROUNDS = 3
PEOPLE = 3_000
REPEATS = 5


@contextmanager
def timed(title):
    start = time.process_time()
    yield
    print(f"{title:<64}{(time.process_time() - start) * 1000:8.0f} ms")


def made_up_people(chance):
    def word():
        return "".join(chance.choice("bdgklmnprstvw") + chance.choice("aeiou") for _ in range(3)).title()

    return [f"{word()} {word()}" for _ in range(PEOPLE)]


def simulated_event(organiser, names, chance, rounds=ROUNDS):
    """Every name is a new record, as when each list is typed anew. Results go in at once, to save time."""
    from tests.helpers import BY, make_event, start_round
    from tournaments.domain.changes import changing
    from tournaments.domain.entries.entries import NewEntry, create_entries
    from tournaments.domain.events.lifecycle import finish_event
    from tournaments.models import Report
    from tournaments.ranking import Slip

    event = make_event(organiser, 0, "village")
    with changing(event, BY) as change:
        create_entries(change, [NewEntry(pair) for pair in zip(names[::2], names[1::2], strict=True)])
    for _ in range(rounds):
        reports = []
        for table in start_round(event).tables.with_details():
            winner, loser = chance.sample(table.sides, 2)
            slip = Slip(ended="won", pawns={winner.key: 8, loser.key: chance.randrange(8)})
            reports.append(Report(table=table, slip=slip.to_json(), state="counted", version=1, source="desk"))
        with changing(event, BY) as change:
            Report.objects.bulk_create(reports)
            change.recount()
    finish_event(event, BY)
    return event


def season_api_times(events, teams, players):
    """Seconds for a season's public standings, built and from memory, and their size."""
    from django.core.cache import cache
    from django.test import Client

    from tests.helpers import make_organiser
    from tournaments.domain.championships.championships import create_championship

    organiser, chance, client = make_organiser(f"{events}, {teams}, {players}"), Random(1), Client()
    people = [organiser.organisation.players.create(name=name) for name in made_up_people(chance)[:players]]
    played = [simulated_event(organiser, chance.sample(people, 2 * teams), chance, 1) for _ in range(events)]
    season = create_championship(organiser.organisation, played, name="Season")

    def ask(afresh):
        if afresh:
            cache.clear()
        start = time.process_time()
        answer = client.get(f"/api/v1/championships/{season.slug}/standings/")
        return time.process_time() - start, len(answer.content)

    (built, size), (kept, _size) = (min(ask(afresh) for _ in range(REPEATS)) for afresh in (True, False))
    return built, kept, size


def ten_times_the_season():
    print(f"\n{'The public standings in the API':<40}{'built':>10}{'ratio':>7}{'again':>10}{'answer':>10}")
    first = None
    for events, teams, players in ((4, 100, 200), (4, 1_000, 2_000), (40, 100, 200), (40, 100, 2_000)):
        built, kept, size = season_api_times(events, teams, players)
        first = first or built
        figures = f"{built * 1000:7.0f} ms{built / first:7.1f}{kept * 1000:7.0f} ms{size / 1000:7.0f} kB"
        print(f"{f'{events} events of {teams} teams, {players} players':<40}{figures}")


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.core.management import call_command
    from django.test import Client

    from tests.helpers import BY, make_organiser
    from tournaments.demo.season import load_season
    from tournaments.domain.championships.championships import create_championship
    from tournaments.domain.players.erasing import erase_player
    from tournaments.domain.players.merging import merge_namesakes
    from tournaments.domain.standings.place_history import places_by_round

    call_command("migrate", verbosity=0)
    organiser, chance, client = make_organiser(), Random(1), Client()
    client.force_login(organiser)
    client.get("/players/")
    people = made_up_people(chance)
    events = [simulated_event(organiser, chance.sample(people, 2 * TEAMS), chance) for _ in range(EVENTS)]
    organisation = organiser.organisation

    def page(title, address):
        with timed(title):
            assert client.get(address).status_code == 200

    print(f"Processor time, with {EVENTS} events of {TEAMS} teams and {organisation.players.count()} player records")
    with timed("A team's place after each round, first"):
        places_by_round(events[0], 1)
    with timed("The same for another team"):
        places_by_round(events[0], 2)
    page("The list of players with likely duplicates, first", "/players/")
    page("The same again", "/players/")
    page("A search", "/players/?q=ba")
    with timed("Merging all exact namesakes"):
        merged = merge_namesakes(organisation, BY)
    print(f"  {merged} records were merged")
    with timed("Counting a championship"):
        championship = create_championship(organisation, events, name="Season", count_best=3)
    page("Its public page", f"/c/{championship.slug}/")
    page("Its xlsx file", f"/c/{championship.slug}/standings.xlsx")
    champion = championship.rows.first().player
    page("A player's page", f"/players/{champion.pk}/")
    with timed("Erasing a player"):
        erase_player(champion, BY)
    with timed("Loading the example season"):
        load_season(organisation, BY)
    ten_times_the_season()


if __name__ == "__main__":
    main()
