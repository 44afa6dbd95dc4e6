"""How a printout is offered: as a page, with a picture of its first sheet and a PDF beside that page's address."""

from typing import Any, Literal

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path

from tournaments.domain.hall.paper.printout import Printout
from tournaments.web.decorators import View
from tournaments.web.printouts import pdf_response

Kind = Literal["page", "pdf", "png"]


def printout_paths(stem: str, view: View, name: str) -> list[URLPattern]:
    """`STEM/`, `STEM.pdf` and `STEM.png`, which all take the same query."""
    files = [path(f"{stem}.{kind}", view, {"kind": kind}, name=f"{name}-{kind}") for kind in ("pdf", "png")]
    return [path(f"{stem}/", view, name=name), *files]


def answer(
    request: HttpRequest,
    kind: Kind,
    printout: Printout,
    template: str = "tournaments/hall/paper/printout.html",
    **context: Any,
) -> HttpResponse:
    stem = request.path.removesuffix("/" if kind == "page" else f".{kind}")
    if kind == "page":
        last = printout.rest_from - 1 if printout.rest_from else request.GET.get("last")
        context |= {"event": printout.event, "printout": printout, "stem": stem, "last": last}
        return render(request, template, context)
    if not printout.sheets or (kind == "pdf" and printout.rest_from):
        # The page says why, and what to do.
        return redirect(f"{stem}/?{request.GET.urlencode()}")
    return pdf_response(printout) if kind == "pdf" else HttpResponse(printout.preview(), content_type="image/png")
