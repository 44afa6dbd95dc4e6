"""Long lists, a page at a time."""

from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest

PER_PAGE = 100


def page_of(request: HttpRequest, items: Any, per_page: int = PER_PAGE) -> Page[Any]:
    """Show it with tournaments/pages.html, as `page`."""
    return Paginator(items, per_page).get_page(request.GET.get("page"))


def asked_number(request: HttpRequest, name: str) -> int | None:
    typed = request.GET.get(name, "")
    return int(typed) if typed.isascii() and typed.isdigit() and len(typed) < 8 else None


def search_text(request: HttpRequest) -> str:
    return request.GET.get("q", "").strip()[:100]
