"""Who runs events: organisations, their accounts, and the staff of one event."""

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.codes import new_secret


class Organisation(models.Model):
    """A club or a committee. It owns accounts, events and players, and sees nothing private of another."""

    name = models.CharField(max_length=150)
    rated_state = models.CharField(max_length=64, blank=True, help_text="A digest of what the stored ratings include.")

    def __str__(self) -> str:
        return self.name


class Account(AbstractUser):
    """An organiser. All accounts of an organisation share its events and players."""

    organisation = models.ForeignKey(Organisation, models.PROTECT, related_name="accounts")
    is_operator = models.BooleanField(default=False, help_text="Runs the installation: its backups and its mail.")


class Role(models.TextChoices):
    ORGANISER = "organiser", _("Organiser")
    DESK = "desk", _("Desk volunteer")
    REFEREE = "referee", _("Referee")


class Staff(models.Model):
    """A volunteer in one event. The secret in the invitation is also the API token; there is no account."""

    event = models.ForeignKey("Event", models.CASCADE, related_name="staff")
    name = models.CharField(_("name"), max_length=limits.NAME_LENGTH)
    role = models.CharField(_("role"), max_length=12, choices=Role)
    secret = models.CharField(max_length=40, unique=True, default=new_secret)

    class Meta:
        ordering = ["role", "name", "pk"]

    def __str__(self) -> str:
        return self.name
