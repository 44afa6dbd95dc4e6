"""What the JSON columns hold. These shapes are stored: changing one takes a migration and an upgrade step."""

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
