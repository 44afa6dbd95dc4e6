"""PDFs and pictures, which Typst sets from a layout in `templates/` and plain data."""

from tournaments.documents.document import Document, qr_code

__all__ = ["Document", "qr_code"]
