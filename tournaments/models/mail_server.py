from django.db import models
from django.utils.translation import gettext_lazy as _


class MailServer(models.Model):
    """The mail server that an operator set up in the pages. There is at most one, and no backup holds it."""

    class Security(models.TextChoices):
        STARTTLS = "starttls", _("STARTTLS, usually on port 587")
        TLS = "tls", _("SSL/TLS, usually on port 465")
        NONE = "none", _("None: others on the network can read along")

    host = models.CharField(max_length=253)
    port = models.PositiveIntegerField(default=587)
    security = models.CharField(max_length=10, choices=Security, default=Security.STARTTLS)
    user = models.CharField(max_length=254, blank=True)
    password = models.CharField(max_length=500, blank=True)
    sender = models.EmailField()

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"
