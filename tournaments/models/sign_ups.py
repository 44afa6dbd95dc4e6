"""What the registration form brings in, and the mail that answers it."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.codes import new_code, new_reference, new_secret
from tournaments.models.entries import Entry
from tournaments.models.fields import TypedJSONField
from tournaments.models.questions import Answers


class SignUp(models.Model):
    """One filled-in form. Once it has a place, its names and contact details move to the entry."""

    class State(models.TextChoices):
        SINGLE = "single", _("Looking for a partner")
        WAITING = "waiting", _("On the waiting list")
        ENTERED = "entered", _("Has a place")
        CANCELLED = "cancelled", _("Cancelled")

    class Cause(models.TextChoices):
        PARTNER_CANCELLED = (
            "partner-cancelled",
            _("Your partner's sign-up has been cancelled, so you are no longer a team."),
        )
        REMOVED = "removed", _("The organiser has taken you off the list.")

    class Half(models.TextChoices):
        """Half a fee, which a single pays. Once their entry is paid, one `PAID` says that each of the two paid half."""

        PAID = "paid"
        SPARE = "spare"  # The partner brought a whole fee.

    WITHOUT_PLACE = (State.SINGLE, State.WAITING)

    event = models.ForeignKey("Event", models.CASCADE, related_name="sign_ups")
    entry = models.ForeignKey("Entry", models.CASCADE, null=True, blank=True, related_name="sign_ups")
    state = models.CharField(max_length=10, choices=State, db_index=True)
    cause = models.CharField(
        max_length=20, choices=Cause, blank=True, help_text="Why it lost its place or turn, if not by its own choice."
    )
    party = models.CharField(max_length=16, default=new_code, help_text="Shared by two singles who became a team.")
    asked_party = models.CharField(max_length=16, blank=True, help_text="That of the single whom this single named.")
    players = TypedJSONField(holds=list[str], default=list, blank=True, help_text="Their names.")
    team_name = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    email = models.EmailField(_("e-mail"), blank=True)
    phone = models.CharField(_("phone"), max_length=limits.NAME_LENGTH, blank=True)
    paid = models.BooleanField(default=False, help_text="Whether it holds a paid fee that no entry has.")
    half = models.CharField(max_length=5, choices=Half, blank=True, help_text="Whether it has paid half a fee.")
    reference = models.CharField(max_length=16, default=new_reference, help_text="For its fee. It never changes.")
    entered_at = models.DateTimeField(null=True, blank=True, help_text="When it last got a place.")
    answers = TypedJSONField(holds=Answers, default=dict, blank=True, help_text="To the event's own questions.")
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
        return self.team_name if self.team_name and len(self.players) > 1 else " & ".join(self.players)

    @property
    def partner(self) -> "SignUp | None":
        """The other of two singles who became a team."""
        return self.event.sign_ups.filter(party=self.party).exclude(pk=self.pk).first()

    @property
    def asked(self) -> "SignUp | None":
        """The single whom this single named, and who has yet to answer."""
        return self.event.sign_ups.filter(state=self.State.SINGLE, party=self.asked_party).first()

    @property
    def asked_by(self) -> "models.QuerySet[SignUp]":
        """The singles who named this one."""
        return self.event.sign_ups.filter(state=self.State.SINGLE, asked_party=self.party)


class Mailing(models.Model):
    """An organiser's letter to a group, which has a `Mail` for each recipient.

    It belongs to the event whose addresses it uses, also when a later event sent it. So no address is ever copied, and
    erasing that event's contact details reaches it.
    """

    class Group(models.TextChoices):
        ALL = "all", _("Everybody")
        ENTERED = "entered", _("Those with a place")
        UNPAID = "unpaid", _("Those who have not paid")
        WAITING = "waiting", _("The waiting list")
        EARLIER = "earlier", _("The field of an earlier event")

    event = models.ForeignKey("Event", models.CASCADE, related_name="mailings")
    sent_from = models.UUIDField(db_index=True, help_text="The `uuid` of the event that sent it.")
    group = models.CharField(max_length=10, choices=Group)
    subject = models.CharField(max_length=limits.NAME_LENGTH)
    text = models.TextField()
    reply_to = models.EmailField(blank=True)
    recipients = models.PositiveIntegerField(help_text="How many there were. A mail goes when its entry is deleted.")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-at", "-pk"]

    def __str__(self) -> str:
        return self.subject


class Mail(models.Model):
    """A message that is owed or was sent. Its address and text are worked out when it goes."""

    class State(models.TextChoices):
        OWED = "owed", _("Waits to be sent")
        SENT = "sent", _("Sent")
        FAILED = "failed", _("Could not be sent")
        UNSURE = "unsure", _("May have been sent")

    class Fault(models.TextChoices):
        ADDRESS = "address", _("This address does not exist, or has a mistake in it.")
        SETTINGS = "settings", _("The mail server did not accept Keezen's user name, password or other settings.")
        REFUSED = "refused", _("The mail server would not pass it on. The address is not at fault.")
        UNREACHABLE = "unreachable", _("The mail server could not be reached.")
        UNCONFIRMED = "unconfirmed", _("The mail server took the mail, but never confirmed it.")
        RESTORED = "restored", _("This mail was still waiting when the backup was made, and may have gone since.")

    event = models.ForeignKey("Event", models.CASCADE, related_name="mails")
    entry = models.ForeignKey("Entry", models.CASCADE, null=True, blank=True, related_name="mails")
    sign_up = models.ForeignKey(SignUp, models.CASCADE, null=True, blank=True, related_name="mails")
    mailing = models.ForeignKey(Mailing, models.CASCADE, null=True, blank=True, related_name="mails")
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

    @property
    def addressee(self) -> "SignUp | Entry | None":
        """Who holds the address: a sign-up hands its own to the entry, unless it is the second of two singles."""
        if self.sign_up is None:
            return self.entry
        return self.sign_up if self.sign_up.email else self.entry or self.sign_up.entry or self.sign_up

    @property
    def address(self) -> str:
        return self.addressee.email if self.addressee else ""

    @property
    def fault_in_words(self) -> str:
        """The first release stored the name of an exception, which is shown as it is."""
        return str(dict(self.Fault.choices).get(self.fault, self.fault))
