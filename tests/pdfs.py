"""Reads a PDF back, with another program than the one that set it."""

import io

import zxingcpp
from PIL import Image
from pypdf import PdfReader


def pages_of(pdf):
    """The text of each page, with one space between words."""
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(pdf)).pages]


def text_of(response):
    """What a reader sees in an answer, which may be a PDF."""
    content = b"".join(response)
    return " ".join(pages_of(content)) if content.startswith(b"%PDF") else content.decode(errors="replace")


def scanned(picture):
    """The addresses in the QR codes on a PNG."""
    return {code.text for code in zxingcpp.read_barcodes(Image.open(io.BytesIO(picture)), zxingcpp.QRCode)}
