"""Keeps a restore from sending an organiser's letters a second time."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from tournaments.models import Mail

PROGRESS = ("state", "attempts", "due_at", "sent_at", "fault")


class PresentLetters:
    """How far each letter had got just before a restore. Without `readable`, nothing is known of any."""

    def __init__(self, *, readable: bool = True) -> None:
        rows = Mail.objects.exclude(mailing=None).values_list("pk", "mailing__at", *PROGRESS) if readable else ()
        # With the moment, so that a letter with the same number on another installation is another letter.
        self.progress = {(pk, at): dict(zip(PROGRESS, values, strict=True)) for pk, at, *values in rows}

    def keep(self) -> Iterator[str]:
        """Gives each unsent letter of the file its present state. One that is not known here waits to be asked for."""
        in_doubt = 0
        unsent = Mail.objects.exclude(mailing=None).exclude(state=Mail.State.SENT)
        for pk, at, state in list(unsent.values_list("pk", "mailing__at", "state")):
            if present := self.progress.get((pk, at)):
                Mail.objects.filter(pk=pk).update(**present)
            elif state == Mail.State.OWED:
                in_doubt += Mail.objects.filter(pk=pk).update(state=Mail.State.UNSURE, fault=Mail.Fault.RESTORED)
        if in_doubt:
            message = _("Mails to a group that were waiting in the file are not sent until you ask: %(count)s.")
            yield message % {"count": in_doubt}
