"""PDFs and pictures, which Typst sets from a layout in `templates/` and plain data."""

from tournaments.documents.document import Document, NotSet, TookTooLong, joined_pdf, qr_code

__all__ = ["Document", "NotSet", "TookTooLong", "joined_pdf", "qr_code"]
