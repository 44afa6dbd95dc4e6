"""Photos of a table's board or slip."""

import uuid

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.models.entries import Entry
from tournaments.models.rounds import Table


class Photo(models.Model):
    """What is known of a photo. Its picture is kept apart, by `tournaments.pictures`."""

    class Subject(models.TextChoices):
        BOARD = "board", _("The board")
        SLIP = "slip", _("The signed slip")

    event = models.ForeignKey("Event", models.CASCADE, related_name="photos")
    table = models.ForeignKey(Table, models.RESTRICT, related_name="photos")
    uuid = models.UUIDField(default=uuid.uuid4, help_text="Names its file, and recognises it when it travels.")
    subject = models.CharField(max_length=10, choices=Subject)
    digest = models.CharField(max_length=64, help_text="Of what was sent, so that sending it again adds nothing.")
    size = models.PositiveIntegerField(help_text="In bytes, once shrunk.")
    entry = models.ForeignKey(Entry, models.RESTRICT, null=True, blank=True, related_name="photos")
    who = models.TextField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.table}: {self.get_subject_display()}"


class Picture(models.Model):
    """A photo's JPEG, on PostgreSQL. Backups and event files have it as a file, not as a row."""

    photo = models.OneToOneField(Photo, models.CASCADE, primary_key=True, related_name="+")
    jpeg = models.BinaryField()

    def __str__(self) -> str:
        return str(self.photo)
