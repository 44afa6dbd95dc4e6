"""Reads a PDF back, with another program than the one that made it."""

import io

from pypdf import PdfReader


def pages_of(pdf):
    """The text of each page, with one space between words."""
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(pdf)).pages]
