"""What belongs to an event, and so travels in its file. Every model is in exactly one of these two lists."""

from functools import cache

from django.apps import apps
from django.db.models import Model

from tournaments.transfer.archive import parents_first

# Each model's way to its event.
IN_AN_EVENT = {
    "tournaments.absence": "entry__event",
    "tournaments.adjustment": "entry__event",
    "tournaments.announcement": "event",
    "tournaments.auditentry": "event",
    "tournaments.entry": "event",
    "tournaments.eventarticle": "event",
    "tournaments.faceimage": "event",
    "tournaments.hold": "event",
    "tournaments.mail": "event",
    "tournaments.mailing": "event",
    "tournaments.member": "entry__event",
    "tournaments.photo": "event",
    "tournaments.placement": "round__event",
    "tournaments.report": "table__round__event",
    "tournaments.round": "event",
    "tournaments.signup": "event",
    "tournaments.staff": "event",
    "tournaments.stage": "event",
    "tournaments.stageentry": "stage__event",
    "tournaments.substitution": "member__entry__event",
    "tournaments.table": "round__event",
    "referee.attachedposition": "case__event",
    "referee.call": "table__round__event",
    "referee.case": "event",
    "referee.conductnote": "event",
    "referee.logrevision": "log__event",
    "referee.recorderlink": "table__round__event",
    "referee.ruling": "case__event",
    "referee.setasidelog": "event",
    "referee.setasiderevision": "log__event",
    "referee.spotcheck": "table__round__event",
    "referee.tablelog": "event",
}

NOT_IN_AN_EVENT = {
    # The file has these two beside the lists: the event's own row, and the organisation's players whom it names.
    "tournaments.event",
    "tournaments.player",
    # Worked out again on arrival.
    "tournaments.standings",
    "referee.review",
    # Travels as a file beside its photo's row.
    "tournaments.picture",
    # These belong to an organisation.
    "tournaments.organisation",
    "tournaments.account",
    "tournaments.invitation",
    "tournaments.championship",
    "tournaments.championshiprow",
    "tournaments.seasonarticle",
    "tournaments.differentpeople",
    "tournaments.playerpage",
    "tournaments.rating",
    "tournaments.rollofhonour",
    "authtoken.token",
    "authtoken.tokenproxy",
    # These belong to the installation.
    "tournaments.mailserver",
    "keezen_site.failure",
    "keezen_site.bulletin",
    "sessions.session",
    "auth.group",
    "auth.permission",
    "contenttypes.contenttype",
}


@cache
def parts() -> dict[type[Model], str]:
    """The models of `IN_AN_EVENT` with their ways, each after those that it points at."""
    ways = {apps.get_model(label): way for label, way in IN_AN_EVENT.items()}
    return {model: ways[model] for model in parents_first(ways)}
