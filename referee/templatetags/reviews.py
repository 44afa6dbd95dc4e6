from typing import Any

from django import template
from django.urls import reverse

from referee.domain.reviews.game_of_the_day import game_of_the_day
from referee.domain.reviews.story import Share
from tournaments.domain.standings.visibility import Visibility
from tournaments.models import Event

register = template.Library()


@register.inclusion_tag("referee/reviews/game_of_the_day.html")
def game_of_the_day_card(event: Event, *, staff: bool = False) -> dict[str, Any]:
    """The public gets a link only where it may replay games."""
    table = game_of_the_day(Visibility(event, staff))
    if table is None:
        return {}
    table.load_reports()
    address = reverse("table-review" if staff else "public-review", args=[event.slug, table.round.number, table.number])
    return {"event": event, "table": table, "address": address if staff or event.public_replays else ""}


@register.inclusion_tag("referee/reviews/share.html")
def share_row(share: Share) -> dict[str, Any]:
    return {
        "cause": share.cause,
        "amount": f"{share.percent:+}%".replace("-", "−") if share.percent else "0%",
        "is_gain": share.percent > 0,
        "left": f"{50 + min(share.bar, 0):.1f}",
        "width": f"{abs(share.bar):.1f}",
    }
