"""A layout with its data, as a PDF or as pictures."""

import hashlib
import io
import json
import os
import pickle
import shutil
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Any

import segno
from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.utils.translation import get_language

WORKER = Path(__file__).with_name("worker.py")
SECONDS = 120

# One at a time, so that the hall keeps a processor. The server's lanes let at most one thread wait here.
_turn = Lock()


class NotSet(Exception):
    """Typst failed or was ended. The text is for the log."""


class TookTooLong(NotSet):
    """Typst was stopped after `SECONDS`."""


@dataclass(frozen=True)
class Document:
    """`layout` names a `.typ` file in `templates/`, which gets `data` as JSON, so that users' text is never source.

    The data has all texts, already translated. A value of type `bytes` is an image, which arrives as a
    path for `image()`. A view need not catch `NotSet`, since the site's error pages explain it.
    """

    layout: str
    data: Mapping[str, Any]

    def pdf(self) -> bytes:
        with _turn:
            return _set(self, SECONDS, format="pdf")

    def pictures(self, ppi: float) -> list[bytes]:
        """A PNG for each page."""
        with _turn:
            pages = _set(self, SECONDS, format="png", ppi=ppi)
        return pages if isinstance(pages, list) else [pages]


def joined_pdf(parts: Sequence[Document]) -> bytes:
    """One PDF of parts that are set one after the other, because Typst needs up to 10 MB for each page of a part."""
    if len(parts) == 1:
        return parts[0].pdf()
    # Only a large event needs it, so a laptop does not carry it from the start.
    from pypdf import PdfReader, PdfWriter

    whole, file = PdfWriter(), io.BytesIO()
    with _turn:
        deadline = time.monotonic() + SECONDS
        for part in parts:
            pdf = PdfReader(io.BytesIO(_set(part, deadline - time.monotonic(), format="pdf", pdf_tags=False)))
            whole.append(pdf)
            whole.metadata = pdf.metadata
        # Each part brought its own copy of the images. A pass merges one level: profile, colour space, mask, image.
        for _ in range(4):
            whole.compress_identical_objects()
        whole.write(file)
    return file.getvalue()


def _set(document: Document, seconds: float, **options: Any) -> Any:
    # Typst reads from one folder, which thus has the layouts and the images and nothing else.
    with TemporaryDirectory(prefix="keezen-") as name:
        root = Path(name)
        for path in settings.TEMPLATE_FOLDER.rglob("*.typ"):
            copy = root / path.relative_to(settings.TEMPLATE_FOLDER)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
        inputs = {"data": json.dumps(document.data, default=partial(_plain, root)), "language": get_language()[:2]}
        order = pickle.dumps({"input": root / document.layout, "root": root, "sys_inputs": inputs, **options})
        # -P keeps this folder's modules from hiding the standard library's. Typst would take every processor.
        command, environment = [sys.executable, "-P", str(WORKER)], os.environ | {"RAYON_NUM_THREADS": "1"}
        try:
            worker = subprocess.run(command, input=order, env=environment, capture_output=True, timeout=seconds)
        except subprocess.TimeoutExpired:
            raise TookTooLong(f"{document.layout} was not set in {SECONDS} seconds") from None
    if worker.returncode:
        raise NotSet(f"{document.layout} could not be set: {worker.stderr.decode(errors='replace')}")
    return pickle.loads(worker.stdout)


def _plain(root: Path, value: object) -> Any:
    """What JSON has for a value of another type. An image is written below `root`."""
    if not isinstance(value, bytes):
        return DjangoJSONEncoder().default(value)
    name = hashlib.sha256(value).hexdigest()
    (root / name).write_bytes(value)
    return f"/{name}"


def qr_code(address: str) -> str:
    """A QR code as SVG, for a page or for `qr` in `documents/base.typ`."""
    # A fixed mask is five times faster than searching for the best one, and scans as well.
    return segno.make(address, mask=2, micro=False).svg_inline(omitsize=True, border=2, light="#fff", svgclass="qr")
