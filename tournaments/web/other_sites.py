"""Opens an answer to another site's script."""

from django.http import HttpResponse


def let_any_site_read(response: HttpResponse) -> None:
    """Only for what any visitor gets. A view of the API sets `public` instead."""
    response.headers["Access-Control-Allow-Origin"] = "*"
