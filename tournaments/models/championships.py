"""What an organisation keeps over its events: championships, and what it knows about namesakes."""

from uuid import UUID

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.models.events import Event
from tournaments.models.fields import TypedJSONField
from tournaments.models.json_types import StoredScore
from tournaments.ranking import Number

MOST_EVENTS = 200


class Championship(models.Model):
    """A ranking of players or pairs over several events of one organisation, such as a season."""

    class Competitors(models.TextChoices):
        PLAYERS = "players", _("Players, whoever their partner was")
        PAIRS = "pairs", _("Fixed pairs")

    class Method(models.TextChoices):
        POINTS = "points", _("Total of points")
        PLACE = "place", _("Total of places")
        AVERAGE = "average", _("Average points an event")

    organisation = models.ForeignKey("Organisation", models.PROTECT, related_name="championships")
    slug = models.SlugField(max_length=60, unique=True)
    name = models.CharField(_("name"), max_length=limits.NAME_LENGTH)
    events = models.ManyToManyField(Event, related_name="championships", blank=True)
    competitors = models.CharField(_("who is ranked"), max_length=10, choices=Competitors, default=Competitors.PLAYERS)
    method = models.CharField(_("ranked by"), max_length=10, choices=Method, default=Method.POINTS)
    place_points = TypedJSONField(
        holds=list[Number], default=list, blank=True, help_text="By place: what first, second and so on earn."
    )
    count_best = models.PositiveIntegerField(
        _("events that count"), null=True, blank=True, validators=[MinValueValidator(1), MaxValueValidator(MOST_EVENTS)]
    )
    min_attendance = models.PositiveIntegerField(
        _("minimum attendance"), default=0, validators=[MaxValueValidator(MOST_EVENTS)]
    )
    public = models.BooleanField(_("everybody may see the standings"), default=True)
    is_over = models.BooleanField(default=False, help_text="Its leaders are its winners, on the roll of honour.")
    simulated = models.BooleanField(default=False, help_text="An example, with made-up players and games.")

    revision = models.PositiveIntegerField(default=1, help_text="Rises when its settings or its players change.")
    counted_state = models.CharField(max_length=64, blank=True, help_text="A digest of what the stored rows include.")
    counted_events = TypedJSONField(
        holds=list[UUID], default=list, blank=True, help_text="The uuids of the events in those rows."
    )
    public_events = TypedJSONField(
        holds=list[UUID], default=list, blank=True, help_text="The same for the public's rows."
    )

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def ranks_pairs(self) -> bool:
        return self.competitors == self.Competitors.PAIRS

    @property
    def adds_places(self) -> bool:
        """Whether the lowest total wins."""
        return self.method == self.Method.PLACE and not self.place_points


class ChampionshipRow(models.Model):
    """A line of the stored standings. The public has rows of its own, without the events that it may not see."""

    championship = models.ForeignKey(Championship, models.CASCADE, related_name="rows")
    public = models.BooleanField()
    position = models.PositiveIntegerField()
    rank = models.PositiveIntegerField(null=True, help_text="None below the minimum attendance.")
    shared = models.BooleanField()
    player = models.ForeignKey("Player", models.CASCADE, related_name="championship_rows")
    partner = models.ForeignKey("Player", models.CASCADE, null=True, related_name="+")
    total = models.FloatField()
    attended = models.PositiveIntegerField()
    scores = TypedJSONField(
        holds=dict[UUID, StoredScore], help_text="By the event's uuid: its value, the place, and whether it is dropped."
    )

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["championship", "public", "position"], name="one_row_a_position")
        ]

    def __str__(self) -> str:
        return f"{self.player} & {self.partner}" if self.partner else str(self.player)


class DifferentPeople(models.Model):
    """The organiser says that these two are not one person. `first` has the lower id."""

    first = models.ForeignKey("Player", models.CASCADE, related_name="+")
    second = models.ForeignKey("Player", models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["first", "second"], name="different_once")]

    def __str__(self) -> str:
        return f"{self.first} ≠ {self.second}"
