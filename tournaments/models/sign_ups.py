"""What the registration form brings in, and the mail that answers it."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.codes import new_code, new_secret
from tournaments.models.fields import TypedJSONField


class SignUp(models.Model):
    """One filled-in form. Once it has a place, its names and contact details move to the entry."""

    class State(models.TextChoices):
        SINGLE = "single", _("Looking for a partner")
        WAITING = "waiting", _("On the waiting list")
        ENTERED = "entered", _("Has a place")
        CANCELLED = "cancelled", _("Cancelled")

    WITHOUT_PLACE = (State.SINGLE, State.WAITING)

    event = models.ForeignKey("Event", models.CASCADE, related_name="sign_ups")
    entry = models.ForeignKey("Entry", models.CASCADE, null=True, blank=True, related_name="sign_ups")
    state = models.CharField(max_length=10, choices=State, db_index=True)
    party = models.CharField(max_length=16, default=new_code, help_text="Shared by two singles who became a team.")
    players = TypedJSONField(holds=list[str], default=list, blank=True, help_text="Their names.")
    team_name = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    email = models.EmailField(_("e-mail"), blank=True)
    phone = models.CharField(_("phone"), max_length=limits.NAME_LENGTH, blank=True)
    paid = models.BooleanField(default=False, help_text="Whether the fee had been paid when the place was given up.")
    language = models.CharField(max_length=10)
    site = models.CharField(max_length=300, help_text="The address at which the form was opened, for links in mail.")
    secret = models.CharField(max_length=40, unique=True, default=new_secret, help_text="Opens the page to cancel.")
    form_key = models.CharField(max_length=40, blank=True, help_text="Recognises a form that is sent twice.")
    network = models.CharField(max_length=64, blank=True, help_text="A keyed hash of the sender's address.")
    mailbox = models.CharField(max_length=64, blank=True, help_text="A keyed hash of the e-mail address.")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.team_name or " & ".join(self.players)


class Mail(models.Model):
    """A message that is owed or was sent. Its address and text are worked out when it goes."""

    class State(models.TextChoices):
        OWED = "owed", _("Waits to be sent")
        SENT = "sent", _("Sent")
        FAILED = "failed", _("Could not be sent")

    event = models.ForeignKey("Event", models.CASCADE, related_name="mails")
    entry = models.ForeignKey("Entry", models.CASCADE, null=True, blank=True, related_name="mails")
    sign_up = models.ForeignKey(SignUp, models.CASCADE, null=True, blank=True, related_name="mails")
    language = models.CharField(max_length=10)
    site = models.CharField(max_length=300)
    state = models.CharField(max_length=10, choices=State, default=State.OWED, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(default=timezone.now)
    sent_at = models.DateTimeField(null=True, blank=True)
    fault = models.CharField(max_length=120, blank=True, help_text="The kind of the last error, without addresses.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.get_state_display()
