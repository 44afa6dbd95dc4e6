"""The OpenAPI schema, and a page that shows it without any script."""

import json
from collections import defaultdict
from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import translation
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.plumbing import get_lib_doc_excludes
from drf_spectacular.renderers import OpenApiJsonRenderer

from tournaments.api.base import EventView, OrganiserView, PrivateView

Schema = dict[str, Any]
DEEPEST = 3


def not_described() -> list[type]:
    """The classes whose docstrings are for developers, and so must not become the description of a route."""
    return [*get_lib_doc_excludes(), EventView, OrganiserView, PrivateView]


@cache
def _schema() -> Schema:
    with translation.override("en"):
        schema = SchemaGenerator().get_schema(public=True)
        return json.loads(OpenApiJsonRenderer().render(schema, renderer_context={}))


@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return JsonResponse(_schema())


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    by_tag = defaultdict(list)
    for path, operations in _schema()["paths"].items():
        for method, operation in operations.items():
            answers = {status: answer for status, answer in operation["responses"].items() if status.startswith("2")}
            by_tag[operation["tags"][0].capitalize()].append(
                {
                    "method": method.upper(),
                    "path": path.removeprefix("/api/v1/"),
                    "summary": operation.get("summary", ""),
                    "description": operation.get("description", ""),
                    "query": [each for each in operation.get("parameters", []) if each["in"] == "query"],
                    "request": _body(operation.get("requestBody", {})),
                    "answers": [(status, _body(answer)) for status, answer in answers.items()],
                }
            )
    return render(request, "tournaments/api/docs.html", {"sections": sorted(by_tag.items())})


def _body(message: Schema) -> dict[str, Any] | None:
    for media_type, content in message.get("content", {}).items():
        shape = content.get("schema", {})
        return {"media_type": media_type, "type": _type(shape), "fields": _fields(shape)}
    return None


def _resolved(shape: Schema) -> Schema:
    if "$ref" in shape:
        return _schema()["components"]["schemas"][shape["$ref"].rpartition("/")[2]]
    return _resolved(shape["allOf"][0]) if "allOf" in shape else shape


def _type(shape: Schema) -> str:
    shape = _resolved(shape)
    if "oneOf" in shape:
        return " | ".join(map(_type, shape["oneOf"]))
    if "enum" in shape:
        return " | ".join(map(json.dumps, shape["enum"]))
    return f"[{_type(shape['items'])}]" if "items" in shape else shape.get("format") or shape.get("type", "any")


def _fields(shape: Schema, prefix: str = "") -> list[dict[str, Any]]:
    shape = _resolved(shape)
    if "items" in shape:
        return _fields(shape["items"], prefix)
    fields = []
    for name, part in shape.get("properties", {}).items():
        description = part.get("description", "").partition("* `")[0]
        fields.append(
            {
                "name": prefix + name,
                "type": _type(part),
                "required": name in shape.get("required", []),
                "description": description,
            }
        )
        if prefix.count(".") < DEEPEST:
            fields += _fields(part, f"{prefix}{name}.")
    return fields
