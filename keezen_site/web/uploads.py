"""Spools a large upload to a temporary file, and fails well if that cannot be written."""

from contextlib import suppress
from typing import Any

from django.core.files.uploadhandler import TemporaryFileUploadHandler


class SpoolingHandler(TemporaryFileUploadHandler):
    """Frees the room at once on a full disk, but raises only when all is sent: a browser reads no earlier answer."""

    error: OSError | None = None

    def new_file(self, *arguments: Any, **options: Any) -> None:
        try:
            super().new_file(*arguments, **options)
        except OSError as error:
            self.error = error

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        if self.error is None:
            try:
                self.file.write(raw_data)
                self.file.flush()
            except OSError as error:
                self.error = error
                with suppress(OSError):
                    self.file.close()

    def file_complete(self, file_size: int) -> Any:
        if self.error:
            raise self.error
        return super().file_complete(file_size)
