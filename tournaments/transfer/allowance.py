"""How much an uploaded event file may hold. Each limit is checked before the rows that it protects are decoded."""

import zipfile
from collections.abc import Iterator
from typing import IO

from django.utils.translation import gettext as _

from tournaments.domain.errors import BadInput
from tournaments.limits import PHOTO_BYTES_AN_EVENT, count_json_values
from tournaments.transfer.errors import damaged
from tournaments.transfer.photos import FOLDER

MEGABYTE = 1_000_000
MOST_BYTES = 200 * MEGABYTE
# Real rows take 100 bytes or more on average, so a real event meets the limit on bytes first.
MOST_ROWS = 2_000_000
# The longest real row has a log of 1 MB, in which a byte may take six once it is escaped.
MOST_ROW_BYTES = 16 * MEGABYTE
# Only rows longer than this have their values counted, all of a file together.
PLAIN_ROW_BYTES = 1_000
MOST_VALUES = 2_000_000


class Allowance:
    """Serves one file."""

    def __init__(self) -> None:
        self.values_left = MOST_VALUES

    def check_totals(self, archive: zipfile.ZipFile, rows: int) -> None:
        """Goes by what the file says of itself. Its reader stops where the file has more than it says."""
        pictures = sum(member.file_size for member in archive.infolist() if member.filename.startswith(FOLDER))
        if pictures > PHOTO_BYTES_AN_EVENT:
            message = _("This file holds more than %(most)s MB of photos.")
            raise BadInput(message % {"most": PHOTO_BYTES_AN_EVENT // MEGABYTE})
        if sum(member.file_size for member in archive.infolist()) - pictures > MOST_BYTES:
            raise BadInput(_("This file holds more than %(most)s MB.") % {"most": MOST_BYTES // MEGABYTE})
        if rows > MOST_ROWS:
            raise BadInput(_("This file holds more than %(most)s rows.") % {"most": MOST_ROWS})

    def lines(self, member: IO[bytes]) -> Iterator[bytes]:
        while line := member.readline(MOST_ROW_BYTES + 1):
            if len(line) > PLAIN_ROW_BYTES:
                self.values_left -= count_json_values(line.decode(errors="replace"), self.values_left)
            if len(line) > MOST_ROW_BYTES or self.values_left < 0:
                raise damaged(_("A row is far larger than any that Keezen writes."))
            yield line
