"""Marks a page that another site's script may read."""

from tournaments.web.decorators import View


def any_site_may_read(view: View) -> View:
    """Lets another site's script read the answer that a visitor gets. A view of the API sets `public` instead."""
    view.public = True  # type: ignore[attr-defined]
    return view
