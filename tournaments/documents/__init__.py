"""PDFs and pictures, which Typst sets from a layout in `templates/` and plain data."""

from tournaments.documents.document import Document, NotSet, TookTooLong, joined_pdf, qr_code
from tournaments.documents.turns import NoTurn

__all__ = ["Document", "NoTurn", "NotSet", "TookTooLong", "joined_pdf", "qr_code"]
