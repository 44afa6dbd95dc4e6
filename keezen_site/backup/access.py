"""Keeps a restore from giving back access that was taken away, or names that were erased."""

from collections.abc import Iterator

from django.contrib.sessions.models import Session
from rest_framework.authtoken.models import Token

from tournaments.domain.changes import changing
from tournaments.domain.players.erasing import erase_player
from tournaments.formatting import short_list
from tournaments.models import Account, Event, Invitation, Player
from tournaments.transfer.revocations import Revocations

BY = "keezen restore"
CREDENTIALS = ("password", "email", "is_active")


class Access:
    """Who may get in, and who was erased, just before a restore."""

    def __init__(self) -> None:
        # With the moment, so that an account of the same name on another installation is another account.
        self.accounts = {(account.username, account.date_joined): account for account in Account.objects.all()}
        self.tokens = {token.user_id: token for token in Token.objects.all()}
        self.invitations = set(Invitation.objects.values_list("secret", flat=True))
        self.events = {(event.organisation_id, event.uuid): Revocations(event) for event in Event.objects.all()}
        erased = Player.objects.filter(erased=True)
        self.erased = {(player.organisation_id, uuid) for player in erased for uuid in player.uuids}

    def keep(self) -> Iterator[str]:
        """Applies it to the restored installation, and says what that took."""
        if names := self._keep_credentials():
            yield f"These accounts keep their present password and API token, or stay removed: {short_list(names)}."
        named = [
            each for each in Player.objects.filter(erased=False) if (each.organisation_id, each.uuid) in self.erased
        ]
        for player in named:
            if not Player.objects.get(pk=player.pk).erased:
                erase_player(player, BY)
        if named:
            yield f"Players who were erased since have been erased again: {len(named)}."
        for event in Event.objects.all():
            if revocations := self.events.get((event.organisation_id, event.uuid)):
                with changing(event, BY) as change:
                    notes = list(revocations.repeat_in(change))
                yield from (f"{event}: {note}" for note in notes)

    def _keep_credentials(self) -> list[str]:
        changed = []
        for account in Account.objects.all():
            if present := self.accounts.get((account.username, account.date_joined)):
                account.organisation.invitations.exclude(secret__in=self.invitations).delete()
                values = {name: getattr(present, name) for name in CREDENTIALS}
                token, restored = self.tokens.get(present.pk), Token.objects.filter(user=account)
                if not Account.objects.filter(pk=account.pk, **values) or (
                    token and not restored.filter(key=token.key)
                ):
                    Account.objects.filter(pk=account.pk).update(**values, last_login=present.last_login)
                    restored.delete()
                    if token:
                        Token.objects.create(user=account, key=token.key)
                    changed.append(account.username)
        return changed

    def unchecked_accounts(self) -> list[str]:
        """The restored accounts that this installation did not have."""
        active = Account.objects.filter(is_active=True)
        return [each.username for each in active if (each.username, each.date_joined) not in self.accounts]


def after_restore(before: Access | None) -> list[str]:
    """Signs everybody out and keeps what was revoked. `before` is None if the replaced database could not be read."""
    Session.objects.all().delete()
    notes = ["Everybody is signed out.", *(before.keep() if before else [])]
    unchecked = before.unchecked_accounts() if before else list(map(str, Account.objects.filter(is_active=True)))
    if unchecked:
        notes.append(
            f"Passwords, API tokens and links are as the file has them for: {short_list(unchecked)}. "
            "Whatever was changed, withdrawn or erased after the file was made must be done again."
        )
    return notes
