"""Opening an organisation's roll of honour to the public."""

from typing import Any

from django.db import IntegrityError, transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _

from tournaments.domain.changes import assign
from tournaments.domain.errors import BadInput, changed_meanwhile
from tournaments.domain.players.players import changing_players
from tournaments.domain.ratings.games import settled_events
from tournaments.domain.ratings.read import public_keys
from tournaments.models import Organisation, RollOfHonour


def roll_of(organisation: Organisation) -> RollOfHonour:
    """Unsaved, and not public, until it has been given a name."""
    return RollOfHonour.objects.filter(organisation=organisation).first() or RollOfHonour(organisation=organisation)


def update_roll(organisation: Organisation, **settings: Any) -> RollOfHonour:
    """Changes its `name`, or whether it is `public`. The address comes from the first name, and then stays."""
    with changing_players(organisation.pk):
        roll = roll_of(organisation)
        if not settings.get("name", roll.name).strip():
            raise BadInput(_("The roll of honour needs the name of your club or committee."))
        if roll.pk:
            assign(roll, settings)
            return roll
        roll = RollOfHonour(organisation=organisation, slug=_free_slug(settings["name"]), **settings)
        roll.clean_fields()
        try:
            with transaction.atomic():
                roll.save()
        except IntegrityError:
            raise changed_meanwhile() from None
        return roll


def _free_slug(name: str) -> str:
    plain = slugify(name)[:50].strip("-_") or "keezen"
    taken = set(RollOfHonour.objects.filter(slug__startswith=plain).values_list("slug", flat=True))
    candidates = (plain, *(f"{plain}-{number}" for number in range(2, len(taken) + 2)))
    return next(slug for slug in candidates if slug not in taken)


def public_state(organisation: Organisation) -> object:
    """A value that differs whenever the public roll or a player's public page may."""
    events = settled_events().filter(organisation=organisation)
    return (
        organisation.rated_state,
        list(events.values_list("uuid", "edition", "standings_revision", "restored_at")),
        list(organisation.championships.values_list("pk", "revision", "counted_state")),
        sorted(public_keys(organisation.pk).items()),
        list(organisation.players.filter(pk__in=public_keys(organisation.pk)).values_list("name", flat=True)),
        list(RollOfHonour.objects.filter(organisation=organisation).values_list("name", "public")),
    )
