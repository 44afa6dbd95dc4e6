from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext

from tournaments.models.fields import TypedJSONField
from tournaments.models.json_types import AuditValue


class AuditEntry(models.Model):
    """One change to an event. It names things by number, so that it outlives them, and holds no contact details."""

    # `audit_by_table` serves too, and PostgreSQL would prefer an index of its own where it is far slower.
    event = models.ForeignKey("Event", models.CASCADE, related_name="audit", db_index=False)
    at = models.DateTimeField(default=timezone.now)
    who = models.TextField()
    action = models.CharField(max_length=120, help_text="An English phrase from the translation catalogue.")
    round_number = models.PositiveIntegerField(null=True)
    table_number = models.PositiveIntegerField(null=True)
    entry_number = models.PositiveIntegerField(null=True)
    before = TypedJSONField(holds=AuditValue, null=True, encoder=DjangoJSONEncoder)
    after = TypedJSONField(holds=AuditValue, null=True, encoder=DjangoJSONEncoder)
    reason = models.TextField(blank=True)

    class Meta:
        ordering = ["-pk"]
        indexes = [models.Index(fields=["event", "round_number", "table_number"], name="audit_by_table")]

    def __str__(self) -> str:
        return gettext(self.action)
