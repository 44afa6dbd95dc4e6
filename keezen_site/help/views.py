"""The guide in the reader's language, and the English reference pages that it links to."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from keezen_site.help import manual


@require_safe
def guide(request: HttpRequest, part: str = "") -> HttpResponse:
    parts = manual.guide(get_language())
    if part not in parts:
        raise Http404
    return render(request, "help/page.html", {"text": parts[part], "parts": parts, "part": part})


@require_safe
def reference(request: HttpRequest, page: str) -> HttpResponse:
    if page not in manual.reference_names():
        raise Http404
    context = {"text": manual.reference(page), "parts": manual.guide(get_language()), "in_english": True}
    return render(request, "help/page.html", context)
