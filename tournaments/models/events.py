"""An event, and what is stored about it as a whole."""

import datetime
import json
import uuid
from contextlib import suppress
from functools import lru_cache
from typing import Any, Self
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.validators import MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine import Rules, RulesError, make_rules
from tournaments import limits
from tournaments.models.fields import TypedJSONField, between
from tournaments.models.json_types import (
    Sanction,
    StoredMoment,
    StoredRoom,
    StoredRow,
    StoredSponsor,
    check_programme,
    check_rooms,
    check_rules_options,
    check_sanctions,
    check_sponsors,
)
from tournaments.models.questions import Choice, JuryPrize, Question, categories_in, check_jury_prizes, check_questions
from tournaments.models.rounds import Round, Table
from tournaments.ranking import Number, Scheme, check_tie_breaks

PAWNS_TO_FINISH = 4


@lru_cache
def _checked_rules(preset: str, seats: int, options: str) -> Rules:
    return make_rules(preset, seats, json.loads(options))


@lru_cache
def _checked_scheme(scoring: str, pawns_to_win: int) -> Scheme:
    return Scheme.from_json(json.loads(scoring)).for_pawns(pawns_to_win)


class Currency(models.TextChoices):
    """Those of the countries where these games are played. Each has two decimals."""

    EUR = "EUR", _("Euro")
    CHF = "CHF", _("Swiss franc")
    GBP = "GBP", _("Pound sterling")
    DKK = "DKK", _("Danish krone")
    NOK = "NOK", _("Norwegian krone")
    SEK = "SEK", _("Swedish krona")
    CAD = "CAD", _("Canadian dollar")
    USD = "USD", _("US dollar")
    AUD = "AUD", _("Australian dollar")


class EventQuerySet(models.QuerySet["Event"]):
    def public(self) -> Self:
        published = Round.objects.filter(event=models.OuterRef("pk"), published_at__isnull=False)
        has_opened = models.Q(registration_opens__lte=timezone.now())
        return self.filter(has_opened | models.Q(results_only=True) | models.Exists(published))


class Event(models.Model):
    """One tournament, such as an evening or a championship day. Change it only inside `domain.changes.changing`."""

    organisation = models.ForeignKey("Organisation", models.PROTECT, related_name="events")
    uuid = models.UUIDField(default=uuid.uuid4, help_text="Recognises the event when it travels.")
    slug = models.SlugField(max_length=60, unique=True)
    name = models.CharField(_("name"), max_length=limits.NAME_LENGTH)
    date = models.DateField(_("date"))
    location = models.CharField(_("place"), max_length=limits.NAME_LENGTH, blank=True)
    information = models.TextField(_("information for players"), max_length=limits.TEXT_LENGTH, blank=True)
    time_zone = models.CharField(_("time zone"), max_length=60, default="Europe/Amsterdam")
    language = models.CharField(
        _("language in chats and on your own website"), max_length=10, choices=settings.LANGUAGES, default="nl"
    )
    simulated = models.BooleanField(default=False, help_text="An example, with made-up players and games.")
    logo = models.CharField(_("logo"), max_length=40, blank=True, help_text="The name of one of its `face_images`.")
    sponsors = TypedJSONField(_("sponsors"), holds=list[StoredSponsor], check=check_sponsors, default=list, blank=True)

    players_per_entry = models.PositiveSmallIntegerField(default=2)
    seats = models.PositiveSmallIntegerField(default=4)
    rules_preset = models.CharField(max_length=20)
    rules_options = TypedJSONField(
        holds=dict[str, str],
        check=check_rules_options,
        help_text="Every option, so that a corrected preset changes no event.",
    )
    house_rules = models.TextField(_("house rules"), max_length=limits.TEXT_LENGTH, blank=True)
    sanctions = TypedJSONField(
        _("ladder of sanctions"),
        holds=list[Sanction],
        check=check_sanctions,
        default=list,
        blank=True,
        help_text="What is proposed for a player's second offence, the third, and so on.",
    )

    scoring = TypedJSONField(holds=dict[str, Any], check=Scheme.from_json)
    tie_breaks = TypedJSONField(holds=list[str], check=check_tie_breaks, blank=True)
    count_best = models.PositiveIntegerField(
        _("rounds that count"), null=True, blank=True, validators=between(1, limits.ROUNDS)
    )
    neutral_byes = models.BooleanField(
        default=False, help_text="A bye gives no edge in opponents' points or in groups. `create_event` turns it on."
    )
    seed_by_rating = models.BooleanField(_("seed the first stage by rating"), default=False)
    round_minutes = models.PositiveIntegerField(_("minutes a round"), default=50, validators=between(1, 600))
    rooms = TypedJSONField(_("rooms"), holds=list[StoredRoom], check=check_rooms, default=list, blank=True)
    programme = TypedJSONField(
        _("programme"), holds=list[StoredMoment], check=check_programme, default=list, blank=True
    )
    gong = models.BooleanField(_("a gong at five minutes and at time"), default=False)
    prize_places = models.PositiveIntegerField(_("places with a prize"), default=3, validators=between(0, 100))
    poedelprijs = models.BooleanField(_("a prize for last place (poedelprijs)"), default=False)
    prize_scores = TypedJSONField(
        holds=list[Number], default=list, blank=True, help_text="Exact totals that win a prize."
    )
    prize_names = TypedJSONField(
        holds=dict[str, str], default=dict, blank=True, help_text="By the prize's key, such as `place-1`."
    )
    jury_prizes = TypedJSONField(holds=list[JuryPrize], check=check_jury_prizes, default=list, blank=True)
    questions = TypedJSONField(holds=list[Question], check=check_questions, default=list, blank=True)

    registration_opens = models.DateTimeField(_("registration opens"), null=True, blank=True)
    registration_closes = models.DateTimeField(_("registration closes"), null=True, blank=True)
    capacity = models.PositiveIntegerField(_("places"), null=True, blank=True, validators=between(1, limits.ENTRIES))
    entry_fee = models.DecimalField(
        _("entry fee"), max_digits=7, decimal_places=2, null=True, blank=True, validators=[MinValueValidator(0)]
    )
    currency = models.CharField(_("currency"), max_length=3, choices=Currency, default=Currency.EUR)
    payment_deadline = models.DateField(_("last day to pay"), null=True, blank=True)
    iban = models.CharField(_("account number (IBAN)"), max_length=42, blank=True)
    account_holder = models.CharField(_("account holder"), max_length=70, blank=True)
    payment_link = models.URLField(_("your own payment link"), max_length=limits.LINK_LENGTH, blank=True)
    check_in = models.BooleanField(_("only those who checked in are drawn"), default=False)
    phone_reporting = models.BooleanField(_("players may report scores by phone"), default=True)
    photo_on_time = models.BooleanField(_("a game that ends on time needs a photo"), default=False)
    self_recording = models.BooleanField(_("players may record their own game"), default=False)
    public_replays = models.BooleanField(_("the public may replay finished games"), default=False)
    standings_held = models.BooleanField(default=False, help_text="Kept from all but staff until the prize-giving.")
    prizes_revealed = models.PositiveIntegerField(default=0)

    results_only = models.BooleanField(
        default=False, help_text="Not played in Keezen. It is always finished, and its entries hold their own results."
    )
    places_only = models.BooleanField(default=False, help_text="Those results have no points, so its rows have 0.")
    undated = models.BooleanField(default=False, help_text="Its spreadsheet gave no day, so `date` only orders it.")
    sheet_heading = models.CharField(max_length=64, blank=True, help_text="A digest of its column's heading.")
    sheet_results = models.CharField(max_length=64, blank=True, help_text="A digest of that column as last read.")

    finished_at = models.DateTimeField(null=True, blank=True)
    archived = models.BooleanField(default=False)

    revision = models.PositiveIntegerField(default=1, help_text="Rises when standings or a draw would differ.")
    standings_revision = models.PositiveIntegerField(default=0, help_text="What the stored standings include.")
    edition = models.PositiveIntegerField(default=1, help_text="Rises with any change that a page may show.")
    erasures = models.PositiveIntegerField(default=0, help_text="Rises when a name is taken out of stored texts.")
    restored_at = models.DateTimeField(
        null=True, blank=True, help_text="When a restore last turned the counters back while Keezen was serving."
    )

    objects = EventQuerySet.as_manager()

    class Meta:
        ordering = ["-date", "-pk"]
        constraints = [models.UniqueConstraint(fields=["organisation", "uuid"], name="one_event_a_uuid")]

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def known_date(self) -> datetime.date | None:
        """The date to show."""
        return None if self.undated else self.date

    def shown_points(self, points: Number) -> Number | None:
        """A row's points, unless the event has places only."""
        return None if self.places_only else points

    @property
    def rules(self) -> Rules:
        return _checked_rules(self.rules_preset, self.seats, json.dumps(self.rules_options))

    def rules_at(self, table: Table) -> Rules:
        """A table with fewer sides plays the same game for fewer seats, where that game exists."""
        return self.rules_for(len(table.sides) * self.players_per_side) if self.sides_per_table > 2 else self.rules

    def rules_for(self, seats: int) -> Rules:
        """Gives the event's game for so many seats, or its own rules if there is no such game."""
        with suppress(RulesError):
            return _checked_rules(self.rules_preset, seats, json.dumps(self.rules_options))
        return self.rules

    def room_of(self, table: int) -> str:
        """The name of the room in which the table with this number stands, or nothing."""
        return next((room["name"] for room in self.rooms if room["first"] <= table <= room["last"]), "")

    def has_room_for_a_photo(self) -> bool:
        taken: int = self.photos.aggregate(bytes=models.Sum("size", default=0))["bytes"]
        return taken + limits.SHRUNK_PHOTO_BYTES <= limits.PHOTO_BYTES_AN_EVENT

    @property
    def image_names(self) -> set[str]:
        """Of the logo and the sponsors' images."""
        return {self.logo, *(sponsor["image"] for sponsor in self.sponsors)} - {""}

    @property
    def question_labels(self) -> dict[str, str]:
        return {question["key"]: question["label"] for question in self.questions}

    @property
    def categories(self) -> dict[str, Choice]:
        return categories_in(self.questions)

    @property
    def house_rule_list(self) -> list[str]:
        """`house_rules` has one on each line."""
        return list(dict.fromkeys(line.strip() for line in self.house_rules.splitlines() if line.strip()))

    @property
    def scheme(self) -> Scheme:
        return _checked_scheme(json.dumps(self.scoring), self.pawns_to_win)

    @property
    def players_per_side(self) -> int:
        return 2 if self.rules_options["teams"] == "yes" else 1

    @property
    def sides_per_table(self) -> int:
        return self.seats // self.players_per_side

    @property
    def entries_per_side(self) -> int:
        return self.players_per_side // self.players_per_entry

    @property
    def pawns_to_win(self) -> int:
        return PAWNS_TO_FINISH * self.players_per_side

    @property
    def has_teams(self) -> bool:
        """Whether its entries are pairs, rather than individuals."""
        return self.players_per_entry == 2

    @property
    def standings_are_current(self) -> bool:
        return self.standings_revision >= self.revision

    @property
    def places_taken(self) -> int:
        return self.entries.filter(withdrawn_at=None).count()

    @property
    def places_left(self) -> int | None:
        """None where there is no limit."""
        return None if self.capacity is None else max(self.capacity - self.places_taken, 0)

    @property
    def overbooked_by(self) -> int:
        return 0 if self.capacity is None else max(self.places_taken - self.capacity, 0)

    @property
    def takes_registrations(self) -> bool:
        now = timezone.now()
        if self.finished_at or not self.registration_opens or now < self.registration_opens:
            return False
        return self.registration_closes is None or now < self.registration_closes

    @property
    def current_round(self) -> Round | None:
        """The latest published round."""
        return self.rounds.filter(published_at__isnull=False).last()

    @property
    def is_public(self) -> bool:
        """Whether `Event.objects.public()` has it."""
        has_opened = self.registration_opens is not None and self.registration_opens <= timezone.now()
        return has_opened or self.results_only or self.rounds.filter(published_at__isnull=False).exists()

    @property
    def latest_announcements(self) -> "list[Announcement]":
        return list(self.announcements.all()[:3])


class Standings(models.Model):
    """The ranking of a stage after one of its rounds. It is derived, and can always be rebuilt."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="standings")
    stage_number = models.PositiveSmallIntegerField()
    after_round = models.PositiveIntegerField()
    rows = TypedJSONField(holds=list[StoredRow])
    groups = TypedJSONField(holds=dict[str, list[StoredRow]], default=dict)
    fingerprint = models.CharField(max_length=64, help_text="Of the inputs, so that unchanged rounds are left alone.")

    class Meta:
        ordering = ["after_round"]
        constraints = [models.UniqueConstraint(fields=["event", "after_round"], name="one_ranking_a_round")]

    def __str__(self) -> str:
        return f"{self.event}: {self.after_round}"


class Hold(models.Model):
    """Something that must be settled before the event can finish. It has nothing to do with `standings_held`."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="holds")
    action = models.CharField(max_length=120, help_text="An English phrase from the translation catalogue.")
    table = models.ForeignKey("Table", models.CASCADE, null=True, related_name="holds")
    page = models.CharField(max_length=60, help_text="The name of the route, taking the slug, where it is settled.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{gettext(self.action)} ({self.table})" if self.table else gettext(self.action)


class Announcement(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="announcements")
    text = models.CharField(_("announcement"), max_length=300)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.text
