"""For the pages that show a table's photos, or how many tables have one."""

from typing import Any

from django import template
from django.utils.http import urlencode

from tournaments.domain.photos.coverage import coverage
from tournaments.models import Photo, Round, Table

register = template.Library()
register.filter("as_query", urlencode)


@register.filter
def photos_of(table: Table) -> list[Photo]:
    return list(table.photos.select_related("entry"))


@register.inclusion_tag("tournaments/photos/coverage.html")
def round_coverage(round_: Round) -> dict[str, Any]:
    return {"event": round_.event, "round": round_, "counts": coverage(round_)}
