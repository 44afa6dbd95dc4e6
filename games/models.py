"""A stored log and its history. Both are abstract: the app that says whose game it is gives them their tables."""

from collections.abc import Iterable

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.log_text import join_lines, split_lines


class GameLog(models.Model):
    text = models.TextField(blank=True, help_text="As of the latest revision.")
    revision = models.PositiveIntegerField(default=0, help_text="The number of the latest revision.")

    class Meta:
        abstract = True


class Revision(models.Model):
    """One change to a log: from line `start` on, `removed` lines make way for `added`. It is never taken away."""

    class Kind(models.TextChoices):
        START = "start", _("Recording started")
        UPLOAD = "upload", _("Uploaded")
        LINE = "line", _("Recorded")
        UNDO = "undo", _("Undone")
        CORRECTION = "correction", _("Corrected")
        PENALTY = "penalty", _("Discussion penalty")
        SWAP = "swap", _("Sides swapped")

    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=12, choices=Kind)
    who = models.TextField()
    at = models.DateTimeField(default=timezone.now)
    reason = models.TextField(blank=True)
    key = models.CharField(max_length=64, blank=True, help_text="Chosen by the client, so that it can safely retry.")
    start = models.PositiveIntegerField(help_text="Counted from 0.")
    removed = models.PositiveIntegerField()
    added = models.TextField(blank=True)

    class Meta:
        abstract = True

    def describe_change(self, old: str, new: str) -> None:
        """Keeps only the lines that differ, so that a recorded move takes one line of storage."""
        before, after = split_lines(old), split_lines(new)
        self.start = _common_length(before, after)
        same_end = _common_length(before[self.start :][::-1], after[self.start :][::-1])
        self.removed = len(before) - same_end - self.start
        self.added = join_lines(after[self.start : len(after) - same_end])

    def apply(self, lines: list[str]) -> list[str]:
        """Changes the lines of the revision before into those of this one, and gives the ones that went."""
        place = slice(self.start, self.start + self.removed)
        gone = lines[place]
        lines[place] = split_lines(self.added)
        return gone


def text_after(revisions: Iterable[Revision]) -> str:
    """The text that these revisions make, given in order from the first."""
    lines: list[str] = []
    for revision in revisions:
        revision.apply(lines)
    return join_lines(lines)


def _common_length(one: list[str], other: list[str]) -> int:
    differing = (index for index, (left, right) in enumerate(zip(one, other, strict=False)) if left != right)
    return next(differing, min(len(one), len(other)))
