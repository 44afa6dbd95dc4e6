"""The private link with which one table is recorded."""

from django.db import models

from tournaments.codes import new_code


class RecorderLink(models.Model):
    """It belongs to the pairing, so a redraw ends it. Replacing it gives it a new code."""

    table = models.OneToOneField("tournaments.Table", models.CASCADE, related_name="recorder_link")
    code = models.CharField(max_length=16, unique=True, default=new_code)

    def __str__(self) -> str:
        return str(self.table)
