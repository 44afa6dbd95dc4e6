from django.db import models

from tournaments.models.fields import TypedJSONField


class Failure(models.Model):
    """A wrong password, token or link, counted by the throttle. It is here so that all processes count together."""

    # Keyed digests: neither an address nor what was tried can be read back.
    source = models.CharField(max_length=32, db_index=True)
    attempt = models.CharField(max_length=32)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Failure {self.pk}"


class Bulletin(models.Model):
    """What one action changed, for the web processes to tell their open pages. Only the latest are kept."""

    news = TypedJSONField(holds=dict[str, int], help_text="Topics with a number each, and never a name.")

    def __str__(self) -> str:
        return f"Bulletin {self.pk}"
