from django import template

from tournaments.transfer.snapshot_failure import Failure, last_failure

register = template.Library()


@register.inclusion_tag("tournaments/events/snapshot_warning.html")
def snapshot_warning() -> dict[str, Failure | None]:
    """Says that the last snapshot failed, if it did."""
    return {"failure": last_failure()}
