"""What the tests of several subjects need to open pages and send their forms."""

import html
import re

from django.urls import reverse

HIDDEN = re.compile(r'<input type="hidden" name="([\w-]+)" value="([^"]*)"')


def url(name, event, *arguments):
    return reverse(name, args=[event.slug, *arguments])


def as_shown(*forms):
    """What a browser would send for these forms if nothing were touched."""
    values = {field.html_name: field.value() for form in forms for field in form}
    return {name: value for name, value in values.items() if value is not None and value is not False}


def hidden_inputs(page):
    return {name: html.unescape(value) for name, value in HIDDEN.findall(page.text)}
