from django.urls import reverse

from referee.demo import load_demo
from referee.domain.conduct.notes import notes_of
from referee.domain.conduct.spot_checks import spot_checks_of
from referee.tasks import catch_up_reviews
from tests.helpers import BY
from tournaments.domain.photos.coverage import coverage
from tournaments.domain.ratings.seeding import seeded_entries
from tournaments.domain.registration.mailings import audience_of
from tournaments.models import Championship, Event, Table


def test_the_button_loads_a_championship_in_play_a_dog_qualifier_and_a_finished_season(signed_in, organiser):
    assert reverse("demo") in signed_in.get("/").text
    signed_in.post(reverse("demo"))

    in_play = Event.objects.get(finished_at=None)
    tables = Table.objects.filter(round__event=in_play)
    assert (in_play.current_round.number, tables.still_out().count()) == (3, 4)
    assert set(tables.values_list("verification", flat=True)) == {"", "verified", "mismatch", "incomplete", "faults"}
    miscopied = tables.get(verification="faults", cases=None)
    assert "Did you mean" in signed_in.get(reverse("table-log", args=[in_play.slug, 3, miscopied.number])).text
    slip_dispute, miscount = in_play.cases.open().order_by("table__number")
    assert "compared with this allowed move" in signed_in.get(reverse("case", args=[in_play.slug, miscount.pk])).text
    assert signed_in.get(reverse("entries", args=[in_play.slug])).text.count("Substitute: ") == 1
    assert in_play.cases.get(table__log__by_players=True).rulings.get().kind == "penalty"
    deduction, taking_back = in_play.cases.exclude(settled_at=None).get(table__number=4).rulings.all()
    assert (deduction.in_force, taking_back.kind) == (False, "take-back")
    assert deduction.adjustment.revoked_at is not None

    seeds = seeded_entries(in_play)
    assert sum(seed.rating is not None for seed in seeds) == 6
    assert [each.entry for each in in_play.stages.first().field.all()] == [seed.entry for seed in seeds]
    assert len(audience_of(in_play, "earlier", Event.objects.get(name__startswith="Clubavond 7")).addresses) == 12

    counts = coverage(in_play.current_round)
    assert (counts.verified, counts.photographed, counts.only_reported) == (1, 3, 4)
    assert slip_dispute.table.photos.count() == 1
    assert [noted.proposal for noted in notes_of(in_play)] == [{"kind": "warn"}, None]
    assert (len(in_play.house_rule_list), spot_checks_of(in_play.current_round).count()) == (2, 2)

    dog = Event.objects.get(rules_preset="dog")
    assert (dog.rounds.count(), dog.has_teams) == (4, False)
    assert set(Table.objects.filter(round__event=dog).values_list("verification", flat=True)) == {"", "verified"}

    catch_up_reviews()
    assert "Game of the day" in signed_in.get(reverse("event", args=[in_play.slug])).text

    earlier, season = Championship.objects.order_by("-pk")
    assert season.events.exclude(finished_at=None).count() == 7
    assert earlier.events.filter(results_only=True, simulated=True).count() == 4
    assert not Event.objects.filter(simulated=False).exists()
    assert load_demo(organiser.organisation, BY) == in_play
    assert Event.objects.count() == 13
