from django import template

from tournaments.transfer.kept import damaged_copies

register = template.Library()


@register.inclusion_tag("tournaments/players/out_of_reach.html")
def out_of_reach() -> dict[str, list[str]]:
    """Says which copies erasing reaches, and which it does not."""
    return {"damaged": damaged_copies()}
