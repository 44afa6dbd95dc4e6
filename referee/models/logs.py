"""The move log of a table, and logs that were set aside."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine import Game, Rules
from games.log_text import read_under
from games.models import GameLog, Revision, text_after
from games.running import RunningGame, running_game
from tournaments.models import Verification


class TableLog(GameLog):
    """Changed only through `referee.domain.logs.logs`. The first of `table.sides` has seat A."""

    event = models.ForeignKey("tournaments.Event", models.CASCADE, related_name="logs")
    table = models.OneToOneField("tournaments.Table", models.RESTRICT, related_name="log")
    last_status = models.CharField(
        max_length=12, choices=Verification, blank=True, help_text="What the table showed before it became pending."
    )
    accepted_revision = models.PositiveIntegerField(null=True, help_text="The revision that a referee let stand.")
    accepted_version = models.PositiveIntegerField(null=True, help_text="The result that stood with it, if any.")
    by_players = models.BooleanField(default=False, help_text="The players record it themselves.")
    accused_seat = models.CharField(max_length=1, blank=True, help_text="Of a penalty that the table has proposed.")
    accepting_seats = models.CharField(max_length=8, blank=True, help_text="Of the sides that accept that penalty.")
    review_owed = models.BooleanField(default=True, help_text="It has no review yet of this text under these rules.")

    may_have_call = True  # False where the query that read this log saw that no referee is called to its table

    class Meta:
        indexes = [models.Index(fields=["id"], condition=models.Q(review_owed=True), name="logs_that_owe_a_review")]

    def __str__(self) -> str:
        return str(self.table)

    @property
    def rules(self) -> Rules:
        return self.event.rules_at(self.table)

    def game(self, revision: int | None = None) -> Game:
        """Under the event's present rules. After those were corrected, it may have `errors`."""
        return read_under(self.text_at(revision), self.rules)

    def running(self) -> RunningGame:
        """The game as it stands now, under the event's present rules. It is much quicker than a replay of `game`."""
        return running_game(self.text, self.rules)

    @property
    def has_moves(self) -> bool:
        game = self.game()
        return bool(game.lines or game.errors)

    def file_name(self, revision: int) -> str:
        return f"{self.event.slug}-r{self.table.round.number}-t{self.table.number}-v{revision}.kgn"

    def text_at(self, revision: int | None) -> str:
        if revision is None or revision == self.revision:
            return self.text
        return text_after(self.revisions.filter(number__lte=revision))


class LogRevision(Revision):
    log = models.ForeignKey(TableLog, models.CASCADE, related_name="revisions")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["log", "number"], name="one_revision_a_number"),
            models.UniqueConstraint(fields=["log", "key"], condition=~models.Q(key=""), name="one_revision_a_key"),
        ]

    def __str__(self) -> str:
        return f"{self.log}: {self.number}"


class SetAsideLog(GameLog):
    """A log that was taken off its table. It goes by numbers, since the round may be drawn again."""

    event = models.ForeignKey("tournaments.Event", models.CASCADE, related_name="set_aside_logs")
    round_number = models.PositiveIntegerField()
    table_number = models.PositiveIntegerField()
    who = models.TextField()
    reason = models.TextField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return _("Round %(round)s, table %(table)s") % {"round": self.round_number, "table": self.table_number}

    @property
    def file_name(self) -> str:
        return f"{self.event.slug}-r{self.round_number}-t{self.table_number}-set-aside.kgn"


class SetAsideRevision(Revision):
    log = models.ForeignKey(SetAsideLog, models.CASCADE, related_name="revisions")

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return f"{self.log}: {self.number}"
