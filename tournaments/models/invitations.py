from django.db import models
from django.utils import timezone

from tournaments.codes import new_secret


class Invitation(models.Model):
    """A link at which one person makes an account: in this organisation or, without one, in a new one."""

    organisation = models.ForeignKey("Organisation", models.CASCADE, null=True, related_name="invitations")
    secret = models.CharField(max_length=40, unique=True, default=new_secret)
    is_first = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["is_first"], condition=models.Q(is_first=True), name="one_first_invitation")
        ]

    def __str__(self) -> str:
        return f"Invitation {self.pk}"
