"""Reads the manual's Markdown. The English and the Dutch guide have the same parts, in the same order."""

import re
from dataclasses import dataclass
from functools import cache
from urllib.parse import unquote, urlencode, urlsplit

from django.conf import settings
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

GUIDES = {"en": "guide", "nl": "handleiding"}
MARKDOWN = MarkdownIt("js-default")


@dataclass(frozen=True)
class Text:
    """A page of the manual, or a part of a guide."""

    title: str
    html: SafeString


def anchor(heading: str) -> str:
    """A heading's name in a link, as sites that show Markdown make it."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


@cache
def reference_names() -> frozenset[str]:
    return frozenset(path.stem for path in settings.MANUAL_FOLDER.glob("*.md")) - set(GUIDES.values())


@cache
def reference(name: str) -> Text:
    return _text(_parse(name), name)


@cache
def guide(language: str) -> dict[str, Text]:
    """The parts by the anchor of their English heading. The introduction is under the empty name."""
    name = GUIDES[language]
    return {key: _text(tokens, name) for key, tokens in zip(_anchors("guide"), _parts(name), strict=True)}


def _parse(name: str) -> list[Token]:
    return MARKDOWN.parse((settings.MANUAL_FOLDER / f"{name}.md").read_text(encoding="utf-8"))


def _parts(name: str) -> list[list[Token]]:
    parts: list[list[Token]] = []
    for token in _parse(name):
        if token.type == "heading_open" and token.tag in ("h1", "h2"):
            parts.append([])
        parts[-1].append(token)
    return parts


@cache
def _anchors(name: str) -> list[str]:
    return ["", *(anchor(part[1].content) for part in _parts(name)[1:])]


def _text(tokens: list[Token], name: str) -> Text:
    """`tokens` start with a heading, which is three tokens and becomes the title."""
    body = tokens[3:]
    for index, token in enumerate(body):
        if token.type == "heading_open":
            token.attrSet("id", anchor(body[index + 1].content))
        for child in token.children or []:
            if child.type == "link_open":
                child.attrSet("href", _address(str(child.attrs["href"]), name))
    html = MARKDOWN.renderer.render(body, MARKDOWN.options, {})
    html = html.replace("<table>", '<div class="scroll" tabindex="0"><table class="list">')
    return Text(tokens[1].content, mark_safe(html.replace("</table>", "</table></div>")))


def _address(link: str, here: str) -> str:
    """Where a link in the manual's page `here` leads in the program."""
    scheme, _host, path, _query, fragment = urlsplit(link)
    name = path.removesuffix(".md") or here
    if scheme:
        return link
    if name not in GUIDES.values():
        return reverse("reference", args=[name]) + (f"#{fragment}" if fragment else "")
    if fragment:
        return reverse("help", args=[_anchors("guide")[_anchors(name).index(unquote(fragment))]])
    if here not in GUIDES.values():
        return reverse("help")
    language = next(language for language, guide_name in GUIDES.items() if guide_name == name)
    return f"{reverse('language', args=[language])}?{urlencode({'next': reverse('help')})}"
