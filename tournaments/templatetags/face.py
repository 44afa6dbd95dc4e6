"""Shows an event's images, its link preview and the links in its information, all without a query."""

import re

from django import template
from django.utils import translation
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from tournaments.models import Event
from tournaments.web import link_preview
from tournaments.web.addresses import full_address
from tournaments.web.face import image_pass, image_path

register = template.Library()

DESCRIPTION_LENGTH = 200
PAGE_TITLES = {
    "standings": _("Standings"),
    "public-tables": _("Tables"),
    "public-round": _("Tables"),
    "register": _("Sign up"),
    "rule-sheet": _("Rules"),
}
ADDRESS = re.compile(
    r"""(?<![\w@]) (?<!\w[.+-]) (?=\w) (?:
        (?P<mail> [\w.+'-]+ @ [\w-]+ (?:\.[\w-]+)+ )
      | (?: (?P<scheme> (?i:https?):// ) [\w-]+ (?:\.[\w-]+)*
          | (?i:www) (?:\.[\w-]+){2,}
          # But for .nl only in small letters, since “vrij.Net als” merely lacks a space.
          | (?:[\w-]+\.)+ (?: (?i:nl)|be|eu|frl|com|net|org|info | (?:me|ly|gle?)(?=/) ) (?!\.?\w)
        )
        (?: :\d+ )?
        # Brackets count in pairs, and the marks that end a sentence do not.
        (?: [/?\#] (?: [\w!\#$%&'*+,./:;=?@|~-] | \([^\s<>"()]*\) | \[\w*\] )* (?<![.,:;!?'*]) )?
    )""",
    re.VERBOSE,
)


@register.filter
def with_links(text: str) -> SafeString:
    """The text as typed, in which web and mail addresses are links.

    Django's `urlize` misses `club.nl`, links `vrij.Net`, and drops the comma in `(www.a.org),`. The tests show it.
    """
    pieces, done = [], 0
    for found in ADDRESS.finditer(text):
        start = "mailto:" if found["mail"] else "" if found["scheme"] else "https://"
        link = format_html('<a href="{0}{1}" rel="nofollow">{1}</a>', start, found[0])
        pieces += [escape(text[done : found.start()]), link]
        done = found.end()
    return mark_safe("".join(pieces) + escape(text[done:]))


@register.simple_tag
def image_url(event: Event, name: str, with_pass: bool = False) -> str:
    """`with_pass` is for a page whose reader may know of the event before it is public."""
    return f"{image_path(event, name)}?pass={image_pass(event)}" if with_pass else image_path(event, name)


@register.inclusion_tag("tournaments/face/link_preview.html", takes_context=True)
def link_preview_tags(context: template.Context, event: Event) -> dict[str, str]:
    """Open Graph, for the head of a public page."""
    request = context["request"]
    page = PAGE_TITLES.get(request.resolver_match.url_name)
    about = " · ".join(filter(None, (link_preview.dateline(event), " ".join(event.information.split()))))
    with translation.override(event.language):
        title = f"{page} · {event.name}" if page else event.name
    return {
        "title": title,
        "description": Truncator(about).chars(DESCRIPTION_LENGTH),
        "address": full_address(request, request.path),
        "picture": full_address(request, link_preview.picture_path(event)),
    }
