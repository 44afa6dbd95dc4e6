"""Keeps a restore from giving back access that was taken away, or names that were erased."""

from collections.abc import Iterator

from django.contrib.sessions.models import Session
from django.db.models import Q
from django.utils.translation import gettext as _
from rest_framework.authtoken.models import Token

from keezen_site.backup.letters import PresentLetters
from keezen_site.backup.players_pages import PresentPages
from tournaments.domain.accounts.operators import ensure_operator, operators
from tournaments.domain.changes import changing
from tournaments.domain.players.erasing import erase_player
from tournaments.formatting import short_list
from tournaments.models import Account, Event, Invitation, MailServer, Organisation, Player
from tournaments.transfer.revocations import Revocations

BY = "keezen restore"
CREDENTIALS = ("password", "email", "is_active", "is_operator")


class Access:
    """Who may get in, and who was erased, just before a restore."""

    def __init__(self, operator: Account | None = None) -> None:
        """The `operator` who restores in the pages keeps the way in, whatever the file holds."""
        self.operator, self.by = operator, operator.username if operator else BY
        self.mail_server = MailServer.objects.first()
        # With the moment, so that an account of the same name on another installation is another account.
        self.accounts = {(account.username, account.date_joined): account for account in Account.objects.all()}
        self.tokens = {token.user_id: token for token in Token.objects.all()}
        self.invitations = set(Invitation.objects.values_list("secret", flat=True))
        self.events = {(event.organisation_id, event.uuid): Revocations(event) for event in Event.objects.all()}
        erased = Player.objects.filter(erased=True)
        self.erased = {(player.organisation_id, uuid) for player in erased for uuid in player.uuids}
        self.pages = PresentPages()
        self.letters = PresentLetters()

    def keep(self) -> Iterator[str]:
        """Applies it to the restored installation, and says what that took."""
        # A snapshot holds the mail server of its day, with the password.
        MailServer.objects.all().delete()
        if self.mail_server:
            self.mail_server.save()
        if names := self._keep_credentials():
            message = _("These accounts keep their present password, API token and role, or stay removed: %(names)s.")
            yield message % {"names": short_list(names)}
        if self.operator:
            yield from self._keep_operator(self.accounts[self.operator.username, self.operator.date_joined])
        named = [
            each for each in Player.objects.filter(erased=False) if (each.organisation_id, each.uuid) in self.erased
        ]
        for player in named:
            if not Player.objects.get(pk=player.pk).erased:
                erase_player(player, self.by)
        if named:
            yield _("Players who were erased since have been erased again: %(count)s.") % {"count": len(named)}
        yield from self.pages.keep()
        for event in Event.objects.all():
            if revocations := self.events.get((event.organisation_id, event.uuid)):
                with changing(event, self.by) as change:
                    notes = list(revocations.repeat_in(change))
                yield from (f"{event}: {note}" for note in notes)

    def _known(self) -> list[tuple[Account, Account]]:
        """Each restored account that this installation had, with how it was here."""
        pairs = ((each, self.accounts.get((each.username, each.date_joined))) for each in Account.objects.all())
        return [(restored, present) for restored, present in pairs if present]

    def _keep_credentials(self) -> list[str]:
        known = self._known()
        ours = Q(organisation__in={restored.organisation_id for restored, _present in known})
        if self.accounts:
            # Those for a new organisation, and for the first account, which would make an operator.
            ours |= Q(organisation=None)
        Invitation.objects.filter(ours).exclude(secret__in=self.invitations).delete()
        return [restored.username for restored, present in known if self._give_credentials(restored, present)]

    def _give_credentials(self, account: Account, present: Account) -> bool:
        """Says whether the restored account had other ones."""
        values = {name: getattr(present, name) for name in CREDENTIALS}
        token, restored = self.tokens.get(present.pk), Token.objects.filter(user=account)
        if Account.objects.filter(pk=account.pk, **values) and (not token or restored.filter(key=token.key)):
            return False
        Account.objects.filter(pk=account.pk).update(**values, last_login=present.last_login)
        restored.delete()
        if token:
            Token.objects.filter(key=token.key).delete()
            Token.objects.create(user=account, key=token.key)
        return True

    def _keep_operator(self, present: Account) -> Iterator[str]:
        """Adds the operator to a file that does not have that account, or takes over the one with the same name."""
        account = Account.objects.filter(username=present.username).first()
        if account and account.date_joined == present.date_joined:
            return
        account = account or Account.objects.create(
            username=present.username, date_joined=present.date_joined, organisation=self._organisation_for(present)
        )
        self._give_credentials(account, present)
        self.accounts[account.username, account.date_joined] = present
        yield _("You stay an operator, as %(name)s and with your present password.") % {"name": present.username}

    def _organisation_for(self, present: Account) -> Organisation:
        """That of their fellows. In another installation's file, which they are moving here, that of its operator."""
        known = self._known()
        for restored, fellow in known:
            if fellow.organisation_id == present.organisation_id:
                return restored.organisation
        theirs = None if known else operators().order_by("pk").first() or Account.objects.order_by("pk").first()
        unowned = Organisation.objects.filter(accounts=None).order_by("pk").first()
        return theirs.organisation if theirs else unowned or Organisation.objects.create(name=present.username)

    def unchecked_accounts(self) -> list[str]:
        """The restored accounts that this installation did not have."""
        active = Account.objects.filter(is_active=True)
        return [each.username for each in active if (each.username, each.date_joined) not in self.accounts]


def after_restore(before: Access | None) -> list[str]:
    """Signs everybody out and keeps what was revoked. `before` is None if the replaced database could not be read."""
    Session.objects.all().delete()
    is_by_operator = before and before.operator
    notes = [_("Other organisers are signed out.") if is_by_operator else _("Everybody is signed out.")]
    notes += (before.letters if before else PresentLetters(readable=False)).keep()
    notes += before.keep() if before else []
    if appointed := ensure_operator():
        notes.append(_("No operator was left, so %(name)s is one now.") % {"name": appointed.username})
    unchecked = before.unchecked_accounts() if before else list(map(str, Account.objects.filter(is_active=True)))
    if unchecked:
        message = _(
            "Passwords, API tokens and links are as the file has them for: %(names)s. "
            "Whatever was changed, withdrawn or erased after the file was made must be done again."
        )
        notes.append(message % {"names": short_list(unchecked)})
    return notes
