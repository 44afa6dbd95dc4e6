"""The private links with which a table is recorded."""

from django.db import models

from tournaments.codes import new_code


class RecorderLink(models.Model):
    """It belongs to the pairing, so a redraw ends it. Replacing it gives it a new code.

    A table has at most one for an appointed recorder, one for each entry, and one for whoever has its slip.
    """

    table = models.ForeignKey("tournaments.Table", models.CASCADE, related_name="recorder_links")
    code = models.CharField(max_length=16, unique=True, default=new_code)
    for_players = models.BooleanField(default=False, help_text="Made at the table, and not by staff.")
    entry = models.ForeignKey(
        "tournaments.Entry",
        models.CASCADE,
        null=True,
        blank=True,
        related_name="recorder_links",
        help_text="For whom it reports and accepts penalties.",
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "entry"], name="one_link_an_entry"),
            models.UniqueConstraint(
                fields=["table", "for_players"], condition=models.Q(entry=None), name="one_link_without_an_entry"
            ),
        ]

    def __str__(self) -> str:
        return str(self.table)
