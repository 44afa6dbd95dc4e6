"""How well the results of a round are backed: by a log, by a photo, or by somebody's word."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef

from tournaments.models import Photo, Report, Round, Verification


@dataclass(frozen=True)
class Coverage:
    """Each table counts once, under the first that it fits. `photo_missing` has tables that lack a required photo."""

    still_out: int
    verified: int
    photographed: int
    only_reported: int
    photo_missing: list[int]


def coverage(round_: Round) -> Coverage:
    results = Report.objects.filter(table=OuterRef("pk"), state=Report.State.COUNTED)
    tables = round_.tables.annotate(
        has_result=Exists(results),
        ended_on_time=Exists(results.filter(slip__ended="time")),
        has_photo=Exists(Photo.objects.filter(table=OuterRef("pk"))),
    ).values_list("number", "verification", "has_result", "ended_on_time", "has_photo", named=True)
    with_result = [table for table in tables if table.has_result]
    unverified = [table for table in with_result if table.verification != Verification.VERIFIED]
    bare = [table for table in unverified if not table.has_photo]
    return Coverage(
        still_out=len(tables) - len(with_result),
        verified=len(with_result) - len(unverified),
        photographed=len(unverified) - len(bare),
        only_reported=len(bare),
        photo_missing=[table.number for table in bare if table.ended_on_time and round_.event.photo_on_time],
    )
