from django import template

from keezen_site.backup.copy_state import CopyState, copy_state

register = template.Library()


@register.inclusion_tag("installation/copy_warning.html")
def copy_warning() -> dict[str, CopyState | None]:
    """Says that the copy to a folder failed, also if that happens while the page is open."""
    return {"copying": copy_state()}
