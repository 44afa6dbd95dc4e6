"""Keeps a restore from reviving a player's link that was ended, or a consent that was taken back."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from tournaments.models import Player, PlayerPage, RollOfHonour


class PresentPages:
    """The players' links and consents, and the rolls of honour that are closed, just before a restore."""

    def __init__(self) -> None:
        self.known = {(player.organisation_id, uuid) for player in Player.objects.all() for uuid in player.uuids}
        pages = PlayerPage.objects.select_related("player")
        self.pages = {(page.player.organisation_id, page.player.uuid): page for page in pages}
        self.closed_rolls = list(RollOfHonour.objects.filter(public=False).values_list("slug", flat=True))

    def keep(self) -> Iterator[str]:
        """Gives each player whom this installation knew the link and the consent that they had here."""
        RollOfHonour.objects.filter(slug__in=self.closed_rolls).update(public=False)
        players = {(each.organisation_id, each.uuid): each.pk for each in Player.objects.filter(erased=False)}
        restored = PlayerPage.objects.filter(player__in=[pk for key, pk in players.items() if key in self.known])
        present = [
            PlayerPage(player_id=players[key], secret=page.secret, public_key=page.public_key, agreed_at=page.agreed_at)
            for key, page in self.pages.items()
            if key in players
        ]
        revived = set(restored.values_list("secret", "public_key")) - {
            (each.secret, each.public_key) for each in present
        }
        restored.delete()
        PlayerPage.objects.bulk_create(present, 500, ignore_conflicts=True)
        if revived:
            yield _("Players keep their present private link, and their present choice about a public page.")
