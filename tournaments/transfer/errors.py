"""Why a backup or an event file was not loaded. The file is blamed only for what is known to be wrong with it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DataError, IntegrityError
from django.utils.translation import gettext as _

from tournaments.disk import raise_if_disk_full
from tournaments.domain.errors import BadInput, Conflict

logger = logging.getLogger(__name__)

LONGEST_QUOTE = 300


def damaged(cause: str = "") -> BadInput:
    message = _("This file is damaged, or was not made by Keezen. Nothing was changed.")
    if cause:
        message += " " + _("The cause: %(cause)s") % {"cause": _quoted(cause)}
    return BadInput(message)


def same_key(label: str) -> BadInput:
    return damaged(_("Two rows of %(table)s have the same key.") % {"table": label})


def unknown(name: str) -> BadInput:
    message = _("This file has a table or column that this release does not know: %(name)s. Nothing was changed.")
    return BadInput(message % {"name": _quoted(name)})


def _quoted(cause: str) -> str:
    """Short and printable, as it may come from the file."""
    return "".join(character if character.isprintable() else " " for character in cause[:LONGEST_QUOTE])


@contextmanager
def loading() -> Iterator[None]:
    """Goes round the transaction that loads a file. Other errors than a refusal or a full disk are logged as ours."""
    try:
        yield
    except (BadInput, Conflict):
        raise
    except (IntegrityError, DataError) as error:
        logger.exception("The database refused the rows of a file")
        message = _("The database refused the rows of this file (%(error)s). Nothing was changed.")
        raise BadInput(message % {"error": _quoted(str(error).partition("\n")[0])}) from error
    except Exception as error:
        raise_if_disk_full(error)
        logger.exception("A file could not be loaded")
        message = _("Keezen failed while it loaded this file (%(error)s), and has logged why. Nothing was changed.")
        raise BadInput(message % {"error": _quoted(repr(error))}) from error
