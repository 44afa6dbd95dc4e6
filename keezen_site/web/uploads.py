"""Spools a large upload to a temporary file."""

from contextlib import suppress

from django.core.files.uploadhandler import TemporaryFileUploadHandler


class SpoolingHandler(TemporaryFileUploadHandler):
    """Deletes the file at once if the disk is full. Django would leave that to the garbage collector."""

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        try:
            self.file.write(raw_data)
            self.file.flush()
        except OSError:
            with suppress(OSError):
                self.file.close()
            raise
