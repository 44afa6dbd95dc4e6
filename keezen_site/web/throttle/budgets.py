"""How many failures one source may have within some time."""

import datetime
import math
from dataclasses import dataclass

from django.utils import timezone
from django.utils.crypto import salted_hmac

from keezen_site.models import Failure


def digest(*parts: object) -> str:
    return salted_hmac("keezen.throttle", ascii(parts), algorithm="sha256").hexdigest()[:32]


@dataclass(frozen=True)
class Budget:
    source: tuple[object, ...]
    failures: int
    minutes: int

    def seconds_to_wait(self) -> int:
        source = digest(*self.source)
        now = timezone.now()
        counted = Failure.objects.filter(source=source, expires_at__gt=now).order_by("-expires_at")
        if oldest_that_matters := counted[self.failures - 1 :].first():
            return math.ceil((oldest_that_matters.expires_at - now).total_seconds())
        return 0

    def spend(self, attempt: str) -> None:
        """The same attempt counts once, so that a phone that keeps polling a replaced link costs nothing more."""
        now = timezone.now()
        failure = {"source": digest(*self.source), "attempt": digest(attempt)}
        if not Failure.objects.filter(**failure, expires_at__gt=now).exists():
            Failure.objects.filter(expires_at__lte=now).delete()
            Failure.objects.create(**failure, expires_at=now + datetime.timedelta(minutes=self.minutes))
