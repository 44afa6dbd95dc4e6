from collections.abc import Mapping
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.picture import draw_board
from games.seating import Seating

register = template.Library()

register.simple_tag(draw_board, name="board")


@register.simple_tag
def seat_chip(seating: Seating, seat: str) -> SafeString:
    """A seat's letter on its colour, for use in running text."""
    return format_html('<span class="seat-chip colour-{}">{}</span>', seating.colours.get(seat, "white"), seat)


@register.filter
def of_seat(by_seat: Mapping[str, Any] | None, seat: str) -> Any:
    return (by_seat or {}).get(seat, "")
