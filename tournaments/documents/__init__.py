"""PDFs and pictures, which Typst sets from a layout in `templates/` and plain data."""

from tournaments.documents.document import Document, NotSet, TookTooLong, qr_code
from tournaments.documents.turns import NoTurn

__all__ = ["Document", "NoTurn", "NotSet", "TookTooLong", "qr_code"]
