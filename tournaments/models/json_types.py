"""What the JSON columns hold. These shapes are stored: changing one takes a migration and an upgrade step."""

from itertools import pairwise
from typing import Annotated, Any, Literal, NotRequired, TypedDict

from msgspec import Meta

from games.engine import OPTIONS
from tournaments import limits
from tournaments.pairing import Note
from tournaments.pairing.notes import TEMPLATES
from tournaments.ranking import Number, RoundScore
from tournaments.ranking.exact import is_points
from tournaments.text import Invalid, Sentence, gettext_noop

# What an audit entry shows of the situation before or after a change. It is only ever put into words.
AuditValue = dict[str, Any] | list[Any] | str | None

# As `Row.to_json` writes it.
StoredRow = tuple[
    int, int, Number,  # rank, entry, points
    int, int, int, int,  # wins, draws, losses, played
    int, int, Number,  # pawns for and against, adjustment
    bool, bool, bool,  # withdrawn, disqualified, shared
    str, str, list[tuple[str, Number | None]],  # behind on, ahead on, tie-breaks
    list[RoundScore],
]  # fmt: skip

# A competitor's value in one event of a championship, the place there, and whether it is dropped.
StoredScore = tuple[Number, int | None, bool]


class StoredSlip(TypedDict, total=False):
    """As `Slip.to_json` writes it. The keys of `pawns` and `points` are entry numbers."""

    ended: str
    pawns: dict[str, int]
    absent: list[int]
    points: dict[str, Number]
    order: list[int]


class StoredNote(TypedDict):
    code: str
    values: dict[str, Number | str]


class Sanction(TypedDict):
    """A step of an event's ladder. `kind` is that of a ruling, and only a deduction has `points`."""

    kind: Literal["warn", "deduct", "forfeit", "disqualify"]
    points: NotRequired[Number]


class StoredSponsor(TypedDict):
    """`key` stays the same when the order changes. `image` names a `FaceImage`. It and `url` may be empty."""

    key: Annotated[str, Meta(pattern=r"\A[0-9a-f]{8}\Z")]
    name: Annotated[str, Meta(min_length=1, max_length=limits.NAME_LENGTH)]
    url: Annotated[str, Meta(pattern=r"\A(https?://\S+)?\Z", max_length=limits.LINK_LENGTH)]
    image: Annotated[str, Meta(max_length=40)]


class StoredRoom(TypedDict):
    """The tables from `first` up to and including `last`."""

    name: Annotated[str, Meta(min_length=1, max_length=limits.NAME_LENGTH)]
    first: Annotated[int, Meta(ge=1, le=limits.TABLE_NUMBER)]
    last: Annotated[int, Meta(ge=1, le=limits.TABLE_NUMBER)]


class StoredMoment(TypedDict):
    """A line of the programme: the start of a `round`, or something with a `title`, such as a break."""

    time: Annotated[str, Meta(pattern=r"\A([01][0-9]|2[0-3]):[0-5][0-9]\Z")]
    round: NotRequired[Annotated[int, Meta(ge=1, le=limits.ROUNDS)]]
    title: NotRequired[Annotated[str, Meta(min_length=1, max_length=limits.NAME_LENGTH)]]


def time_order(moment: StoredMoment) -> tuple[bool, str]:
    """Sorts the small hours after the evening."""
    return moment["time"] < "05:00", moment["time"]


def check_rooms(rooms: list[StoredRoom]) -> None:
    if len(rooms) > limits.ROOMS:
        raise Invalid(Sentence(gettext_noop("An event has at most %(most)s rooms."), most=limits.ROOMS))
    for room in rooms:
        if room["last"] < room["first"]:
            template = gettext_noop("The last table of “%(room)s” comes before its first.")
            raise Invalid(Sentence(template, room=room["name"]))
    for one, other in pairwise(sorted(rooms, key=lambda room: room["first"])):
        if other["first"] <= one["last"]:
            template = gettext_noop("Table %(table)s is both in “%(one)s” and in “%(other)s”.")
            raise Invalid(Sentence(template, table=other["first"], one=one["name"], other=other["name"]))


def check_programme(programme: list[StoredMoment]) -> None:
    if any(("round" in moment) == ("title" in moment) for moment in programme):
        raise Invalid(Sentence(gettext_noop("Each line of the programme has either a round or a title.")))
    starts = sorted((moment["round"], time_order(moment)) for moment in programme if "round" in moment)
    if len(programme) - len(starts) > limits.BREAKS:
        raise Invalid(Sentence(gettext_noop("A programme has at most %(most)s breaks."), most=limits.BREAKS))
    for (earlier, earlier_time), (later, later_time) in pairwise(starts):
        if later == earlier:
            raise Invalid(Sentence(gettext_noop("Round %(number)s is in the programme twice."), number=later))
        if later_time <= earlier_time:
            template = gettext_noop("Round %(later)s must start later than round %(earlier)s.")
            raise Invalid(Sentence(template, later=later, earlier=earlier))


def check_sponsors(sponsors: list[StoredSponsor]) -> None:
    if len(sponsors) > limits.SPONSORS:
        raise Invalid(Sentence(gettext_noop("An event has at most %(most)s sponsors."), most=limits.SPONSORS))
    if len({sponsor["key"] for sponsor in sponsors}) < len(sponsors):
        raise Invalid(Sentence(gettext_noop("Two sponsors have the same key.")))


def check_sanctions(ladder: list[Sanction]) -> None:
    if len(ladder) > limits.SANCTIONS:
        raise Invalid(Sentence(gettext_noop("A ladder has at most %(most)s steps."), most=limits.SANCTIONS))
    for step in ladder:
        points = step.get("points")
        if step["kind"] != "deduct":
            if points is not None:
                raise Invalid(Sentence(gettext_noop("Only a deduction has points.")))
        elif not points or not is_points(points) or round(points, 2) != points:
            raise Invalid(Sentence(gettext_noop("Say how many points are deducted, with at most two decimals.")))


def check_notes(notes: list[StoredNote]) -> None:
    """Refuses a note that could not be put into words."""
    for note in notes:
        if note["code"] not in TEMPLATES:
            raise Invalid(
                Sentence(gettext_noop("There is no note with the code %(code).60s."), code=ascii(note["code"]))
            )
        try:
            Note.from_json(note).sentence().render()
        except KeyError as missing:
            template = gettext_noop("The note %(code)s lacks its value %(name)s.")
            raise Invalid(Sentence(template, code=ascii(note["code"]), name=missing)) from None


def check_rules_options(options: dict[str, str]) -> None:
    for name, value in options.items():
        if value not in OPTIONS.get(name, ()):
            template = gettext_noop("The game rules have no option %(option).60s.")
            raise Invalid(Sentence(template, option=ascii(f"{name}={value}")))
