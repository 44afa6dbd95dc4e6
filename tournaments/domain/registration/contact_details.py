"""Erasing what registration has kept about people."""

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournaments.domain.changes import changing
from tournaments.domain.errors import Conflict
from tournaments.entry_lists import name_key
from tournaments.models import Event, Mail, Player, SignUp

NO_CONTACT = {"email": "", "phone": "", "network": "", "mailbox": ""}


def has_contact_details(event: Event) -> bool:
    return event.entries.exclude(email="", phone="").exists() or event.sign_ups.exists()


def is_over(event: Event) -> bool:
    return event.finished_at is not None or event.date < timezone.localdate(timezone=event.zone)


def erase_contact_details(event: Event, by: str) -> None:
    """Erases addresses, phone numbers and sign-ups once the event is over. Entries' names and results stay."""
    with changing(event, by) as change:
        if not is_over(event):
            raise Conflict(_("Contact details can be erased once the event is over."), "not-finished")
        if has_contact_details(event):
            event.entries.update(email="", phone="")
            event.mails.all().delete()
            event.sign_ups.all().delete()
            change.log(gettext_noop("Contact details erased"))


def erase_from_sign_ups(player: Player) -> None:
    """Removes the player's mail and sign-up details. It needs the name: a sign-up without a place has no player."""
    entered = SignUp.objects.filter(entry__members__player=player)
    Mail.objects.filter(entry__members__player=player).delete()
    entered.update(**NO_CONTACT)

    key = name_key(player.name)
    others = SignUp.objects.filter(event__organisation_id=player.organisation_id, entry=None).select_related("event")
    for sign_up in [sign_up for sign_up in others if key in map(name_key, sign_up.players)]:
        # Somebody of that name who still waits for a coming event may be another person.
        if sign_up.state == SignUp.State.CANCELLED or is_over(sign_up.event):
            with changing(sign_up.event, "") as change:
                sign_up.event.sign_ups.filter(party=sign_up.party).delete()
                change.show()
