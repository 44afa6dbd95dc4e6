import uuid

import django.contrib.auth.models
import django.contrib.auth.validators
import django.core.serializers.json
import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import tournaments.codes


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Entry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "number",
                    models.PositiveIntegerField(
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(999999),
                        ],
                        verbose_name="number",
                    ),
                ),
                ("name", models.CharField(max_length=243)),
                (
                    "has_own_name",
                    models.BooleanField(default=False, help_text="Otherwise the name follows the players' names."),
                ),
                ("email", models.EmailField(blank=True, max_length=254, verbose_name="e-mail")),
                ("phone", models.CharField(blank=True, max_length=120, verbose_name="phone")),
                ("keep_apart", models.CharField(blank=True, max_length=120, verbose_name="keep apart from")),
                (
                    "fixed_table",
                    models.PositiveIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(30000),
                        ],
                        verbose_name="fixed table",
                    ),
                ),
                (
                    "play_off_place",
                    models.PositiveIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(20000),
                        ],
                        verbose_name="place in a play-off or lot",
                    ),
                ),
                ("paid", models.BooleanField(default=False, verbose_name="entry fee paid")),
                (
                    "code",
                    models.CharField(
                        default=tournaments.codes.new_code,
                        help_text="Opens the private page.",
                        max_length=16,
                        unique=True,
                    ),
                ),
                ("checked_in_at", models.DateTimeField(blank=True, null=True)),
                ("withdrawn_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uuid", models.UUIDField(default=uuid.uuid4, help_text="Recognises the event when it travels.")),
                ("slug", models.SlugField(max_length=60, unique=True)),
                ("name", models.CharField(max_length=120, verbose_name="name")),
                ("date", models.DateField(verbose_name="date")),
                ("location", models.CharField(blank=True, max_length=120, verbose_name="place")),
                ("information", models.TextField(blank=True, max_length=2000, verbose_name="information for players")),
                ("time_zone", models.CharField(default="Europe/Amsterdam", max_length=60, verbose_name="time zone")),
                (
                    "simulated",
                    models.BooleanField(default=False, help_text="An example, with made-up players and games."),
                ),
                ("players_per_entry", models.PositiveSmallIntegerField(default=2)),
                ("seats", models.PositiveSmallIntegerField(default=4)),
                ("rules_preset", models.CharField(max_length=20)),
                (
                    "rules_options",
                    models.JSONField(help_text="Every option, so that a corrected preset changes no event."),
                ),
                ("scoring", models.JSONField()),
                ("tie_breaks", models.JSONField(blank=True)),
                (
                    "count_best",
                    models.PositiveIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(200),
                        ],
                        verbose_name="rounds that count",
                    ),
                ),
                (
                    "round_minutes",
                    models.PositiveIntegerField(
                        default=50,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(600),
                        ],
                        verbose_name="minutes a round",
                    ),
                ),
                (
                    "prize_places",
                    models.PositiveIntegerField(
                        default=3,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="places with a prize",
                    ),
                ),
                (
                    "poedelprijs",
                    models.BooleanField(default=False, verbose_name="a prize for last place (poedelprijs)"),
                ),
                (
                    "prize_scores",
                    models.JSONField(blank=True, default=list, help_text="Exact totals that win a prize."),
                ),
                ("registration_opens", models.DateTimeField(blank=True, null=True, verbose_name="registration opens")),
                (
                    "registration_closes",
                    models.DateTimeField(blank=True, null=True, verbose_name="registration closes"),
                ),
                (
                    "capacity",
                    models.PositiveIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(20000),
                        ],
                        verbose_name="places",
                    ),
                ),
                (
                    "entry_fee",
                    models.DecimalField(
                        blank=True,
                        decimal_places=2,
                        max_digits=7,
                        null=True,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="entry fee",
                    ),
                ),
                ("check_in", models.BooleanField(default=False, verbose_name="only those who checked in are drawn")),
                (
                    "phone_reporting",
                    models.BooleanField(default=True, verbose_name="players may report scores by phone"),
                ),
                (
                    "public_replays",
                    models.BooleanField(default=False, verbose_name="the public may replay finished games"),
                ),
                (
                    "standings_held",
                    models.BooleanField(default=False, help_text="Kept from all but staff until the prize-giving."),
                ),
                ("prizes_revealed", models.PositiveIntegerField(default=0)),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                ("archived", models.BooleanField(default=False)),
                (
                    "revision",
                    models.PositiveIntegerField(default=1, help_text="Rises when standings or a draw would differ."),
                ),
                (
                    "standings_revision",
                    models.PositiveIntegerField(default=0, help_text="What the stored standings include."),
                ),
                (
                    "edition",
                    models.PositiveIntegerField(default=1, help_text="Rises with any change that a page may show."),
                ),
            ],
            options={
                "ordering": ["-date", "-pk"],
            },
        ),
        migrations.CreateModel(
            name="Organisation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=150)),
            ],
        ),
        migrations.CreateModel(
            name="Adjustment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("round_number", models.PositiveIntegerField()),
                (
                    "points",
                    models.DecimalField(
                        decimal_places=2, default=0, help_text="Negative for a deduction.", max_digits=9
                    ),
                ),
                ("disqualifies", models.BooleanField(default=False)),
                ("reason", models.TextField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("revoked_at", models.DateTimeField(blank=True, null=True)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="adjustments", to="tournaments.entry"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="entry",
            name="event",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="entries", to="tournaments.event"
            ),
        ),
        migrations.CreateModel(
            name="AuditEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("who", models.TextField()),
                (
                    "action",
                    models.CharField(help_text="An English phrase from the translation catalogue.", max_length=120),
                ),
                ("round_number", models.PositiveIntegerField(null=True)),
                ("table_number", models.PositiveIntegerField(null=True)),
                ("entry_number", models.PositiveIntegerField(null=True)),
                ("before", models.JSONField(encoder=django.core.serializers.json.DjangoJSONEncoder, null=True)),
                ("after", models.JSONField(encoder=django.core.serializers.json.DjangoJSONEncoder, null=True)),
                ("reason", models.TextField(blank=True)),
                (
                    "event",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="audit",
                        to="tournaments.event",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Announcement",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.CharField(max_length=300, verbose_name="announcement")),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="announcements",
                        to="tournaments.event",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("secret", models.CharField(default=tournaments.codes.new_secret, max_length=40, unique=True)),
                ("is_first", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "organisation",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="tournaments.organisation",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="event",
            name="organisation",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="events", to="tournaments.organisation"
            ),
        ),
        migrations.CreateModel(
            name="Championship",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("slug", models.SlugField(max_length=60, unique=True)),
                ("name", models.CharField(max_length=120, verbose_name="name")),
                (
                    "competitors",
                    models.CharField(
                        choices=[("players", "Players, whoever their partner was"), ("pairs", "Fixed pairs")],
                        default="players",
                        max_length=10,
                        verbose_name="who is ranked",
                    ),
                ),
                (
                    "method",
                    models.CharField(
                        choices=[
                            ("points", "Total of points"),
                            ("place", "Total of places"),
                            ("average", "Average points an event"),
                        ],
                        default="points",
                        max_length=10,
                        verbose_name="ranked by",
                    ),
                ),
                (
                    "place_points",
                    models.JSONField(
                        blank=True, default=list, help_text="By place: what first, second and so on earn."
                    ),
                ),
                (
                    "count_best",
                    models.PositiveIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(200),
                        ],
                        verbose_name="events that count",
                    ),
                ),
                (
                    "min_attendance",
                    models.PositiveIntegerField(
                        default=0,
                        validators=[django.core.validators.MaxValueValidator(200)],
                        verbose_name="minimum attendance",
                    ),
                ),
                ("public", models.BooleanField(default=True, verbose_name="everybody may see the standings")),
                (
                    "simulated",
                    models.BooleanField(default=False, help_text="An example, with made-up players and games."),
                ),
                (
                    "revision",
                    models.PositiveIntegerField(default=1, help_text="Rises when its settings or its players change."),
                ),
                (
                    "counted_state",
                    models.CharField(blank=True, help_text="A digest of what the stored rows include.", max_length=64),
                ),
                (
                    "counted_events",
                    models.JSONField(blank=True, default=list, help_text="The uuids of the events in those rows."),
                ),
                (
                    "public_events",
                    models.JSONField(blank=True, default=list, help_text="The same for the public's rows."),
                ),
                ("events", models.ManyToManyField(blank=True, related_name="championships", to="tournaments.event")),
                (
                    "organisation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="championships",
                        to="tournaments.organisation",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Account",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                ("last_login", models.DateTimeField(blank=True, null=True, verbose_name="last login")),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={"unique": "A user with that username already exists."},
                        help_text="Required. 150 characters or fewer. Letters, digits and @/./+/-/_ only.",
                        max_length=150,
                        unique=True,
                        validators=[django.contrib.auth.validators.UnicodeUsernameValidator()],
                        verbose_name="username",
                    ),
                ),
                ("first_name", models.CharField(blank=True, max_length=150, verbose_name="first name")),
                ("last_name", models.CharField(blank=True, max_length=150, verbose_name="last name")),
                ("email", models.EmailField(blank=True, max_length=254, verbose_name="email address")),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                ("date_joined", models.DateTimeField(default=django.utils.timezone.now, verbose_name="date joined")),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
                (
                    "organisation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="accounts",
                        to="tournaments.organisation",
                    ),
                ),
            ],
            options={
                "verbose_name": "user",
                "verbose_name_plural": "users",
                "abstract": False,
            },
            managers=[
                ("objects", django.contrib.auth.models.UserManager()),
            ],
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "uuid",
                    models.UUIDField(default=uuid.uuid4, help_text="Recognises the player when an event travels."),
                ),
                ("name", models.CharField(max_length=120, verbose_name="name")),
                ("erased", models.BooleanField(default=False)),
                (
                    "organisation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="players",
                        to="tournaments.organisation",
                    ),
                ),
            ],
            options={
                "ordering": ["name", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.PositiveSmallIntegerField()),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="members", to="tournaments.entry"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="memberships",
                        to="tournaments.player",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="DifferentPeople",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "first",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tournaments.player"
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tournaments.player"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ChampionshipRow",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("public", models.BooleanField()),
                ("position", models.PositiveIntegerField()),
                ("rank", models.PositiveIntegerField(help_text="None below the minimum attendance.", null=True)),
                ("shared", models.BooleanField()),
                ("total", models.FloatField()),
                ("attended", models.PositiveIntegerField()),
                (
                    "scores",
                    models.JSONField(help_text="By the event's uuid: its value, the place, and whether it is dropped."),
                ),
                (
                    "championship",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="rows", to="tournaments.championship"
                    ),
                ),
                (
                    "partner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.player",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="championship_rows",
                        to="tournaments.player",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="SignUp",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("single", "Looking for a partner"),
                            ("waiting", "On the waiting list"),
                            ("entered", "Has a place"),
                            ("cancelled", "Cancelled"),
                        ],
                        db_index=True,
                        max_length=10,
                    ),
                ),
                (
                    "party",
                    models.CharField(
                        default=tournaments.codes.new_code,
                        help_text="Shared by two singles who became a team.",
                        max_length=16,
                    ),
                ),
                ("players", models.JSONField(blank=True, default=list, help_text="Their names.")),
                ("team_name", models.CharField(blank=True, max_length=120)),
                ("email", models.EmailField(blank=True, max_length=254, verbose_name="e-mail")),
                ("phone", models.CharField(blank=True, max_length=120, verbose_name="phone")),
                (
                    "paid",
                    models.BooleanField(
                        default=False, help_text="Whether the fee had been paid when the place was given up."
                    ),
                ),
                ("language", models.CharField(max_length=10)),
                (
                    "site",
                    models.CharField(
                        help_text="The address at which the form was opened, for links in mail.", max_length=300
                    ),
                ),
                (
                    "secret",
                    models.CharField(
                        default=tournaments.codes.new_secret,
                        help_text="Opens the page to cancel.",
                        max_length=40,
                        unique=True,
                    ),
                ),
                (
                    "form_key",
                    models.CharField(blank=True, help_text="Recognises a form that is sent twice.", max_length=40),
                ),
                (
                    "network",
                    models.CharField(blank=True, help_text="A keyed hash of the sender's address.", max_length=64),
                ),
                (
                    "mailbox",
                    models.CharField(blank=True, help_text="A keyed hash of the e-mail address.", max_length=64),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "entry",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sign_ups",
                        to="tournaments.entry",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="sign_ups", to="tournaments.event"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Mail",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("language", models.CharField(max_length=10)),
                ("site", models.CharField(max_length=300)),
                (
                    "state",
                    models.CharField(
                        choices=[("owed", "Waits to be sent"), ("sent", "Sent"), ("failed", "Could not be sent")],
                        db_index=True,
                        default="owed",
                        max_length=10,
                    ),
                ),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("due_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("sent_at", models.DateTimeField(blank=True, null=True)),
                (
                    "fault",
                    models.CharField(
                        blank=True, help_text="The kind of the last error, without addresses.", max_length=120
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mails",
                        to="tournaments.entry",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="mails", to="tournaments.event"
                    ),
                ),
                (
                    "sign_up",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mails",
                        to="tournaments.signup",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Staff",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=120, verbose_name="name")),
                (
                    "role",
                    models.CharField(
                        choices=[("organiser", "Organiser"), ("desk", "Desk volunteer"), ("referee", "Referee")],
                        max_length=12,
                        verbose_name="role",
                    ),
                ),
                ("secret", models.CharField(default=tournaments.codes.new_secret, max_length=40, unique=True)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="staff", to="tournaments.event"
                    ),
                ),
            ],
            options={
                "ordering": ["role", "name", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Stage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField()),
                ("format", models.CharField(max_length=30, verbose_name="format")),
                (
                    "rounds",
                    models.PositiveIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(200),
                        ],
                        verbose_name="rounds",
                    ),
                ),
                (
                    "qualifiers",
                    models.PositiveIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(20000),
                        ],
                        verbose_name="how many go through to this stage",
                    ),
                ),
                (
                    "legs",
                    models.PositiveSmallIntegerField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(2),
                        ],
                        verbose_name="meetings",
                    ),
                ),
                (
                    "groups",
                    models.PositiveIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(500),
                        ],
                        verbose_name="groups",
                    ),
                ),
                ("third_place", models.BooleanField(default=True, verbose_name="a table for third place")),
                (
                    "by_standing",
                    models.BooleanField(default=False, verbose_name="draw partners by standing, not at random"),
                ),
                (
                    "level_rule",
                    models.CharField(
                        choices=[
                            ("slip", "The table plays on or draws lots, and the slip names the winner"),
                            ("seed", "The higher seed goes through"),
                        ],
                        default="slip",
                        max_length=10,
                        verbose_name="after a level game",
                    ),
                ),
                (
                    "chosen_at_cut",
                    models.JSONField(blank=True, default=list, help_text="Whom the organiser let through on a tie."),
                ),
                ("plan_seed", models.PositiveIntegerField(default=tournaments.codes.new_seed)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="stages", to="tournaments.event"
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                ("seed", models.PositiveIntegerField()),
                ("drawn_at_revision", models.PositiveIntegerField()),
                ("bye_notes", models.JSONField(default=list)),
                ("published_at", models.DateTimeField(blank=True, null=True)),
                ("clock_ends_at", models.DateTimeField(blank=True, null=True)),
                ("clock_paused_with", models.IntegerField(blank=True, null=True)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="rounds", to="tournaments.event"
                    ),
                ),
                (
                    "stage",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="played_rounds",
                        to="tournaments.stage",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="StageEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("seed", models.PositiveIntegerField()),
                ("group", models.PositiveIntegerField(null=True)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stage_entries",
                        to="tournaments.entry",
                    ),
                ),
                (
                    "stage",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="field", to="tournaments.stage"
                    ),
                ),
            ],
            options={
                "ordering": ["seed"],
            },
        ),
        migrations.CreateModel(
            name="Standings",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("stage_number", models.PositiveSmallIntegerField()),
                ("after_round", models.PositiveIntegerField()),
                ("rows", models.JSONField()),
                ("groups", models.JSONField(default=dict)),
                (
                    "fingerprint",
                    models.CharField(
                        help_text="Of the inputs, so that unchanged rounds are left alone.", max_length=64
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="standings", to="tournaments.event"
                    ),
                ),
            ],
            options={
                "ordering": ["after_round"],
            },
        ),
        migrations.CreateModel(
            name="Substitution",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("first_round", models.PositiveIntegerField()),
                ("last_round", models.PositiveIntegerField(blank=True, null=True)),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="substitutions",
                        to="tournaments.member",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="substitutions",
                        to="tournaments.player",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                ("code", models.CharField(default=tournaments.codes.new_code, max_length=16, unique=True)),
                (
                    "label",
                    models.CharField(blank=True, help_text="Its group, or its place in a bracket.", max_length=30),
                ),
                ("notes", models.JSONField(default=list, help_text="Why the draw made this table unusual.")),
                ("extra_seconds", models.PositiveIntegerField(default=0)),
                ("featured", models.BooleanField(default=False)),
                (
                    "verification",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("pending", "Being checked"),
                            ("accepted", "Accepted by the referee"),
                            ("faults", "Faults in the log"),
                            ("incomplete", "Log not finished"),
                            ("needs-review", "Needs review"),
                            ("clean", "Log is clean"),
                            ("mismatch", "Log and result differ"),
                            ("verified", "Verified"),
                        ],
                        db_index=True,
                        help_text="Empty while there is no log.",
                        max_length=12,
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="tables", to="tournaments.round"
                    ),
                ),
            ],
            options={
                "ordering": ["round_id", "number"],
            },
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("slip", models.JSONField(help_text="Pawns or points by entry number, and how the game ended.")),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waits for confirmation"),
                            ("conflict", "In conflict"),
                            ("counted", "Counts"),
                            ("agreed", "Agrees with the result"),
                            ("replaced", "Replaced"),
                            ("overruled", "Overruled"),
                        ],
                        db_index=True,
                        max_length=10,
                    ),
                ),
                (
                    "version",
                    models.PositiveIntegerField(help_text="Numbers the reports that count or once counted.", null=True),
                ),
                (
                    "source",
                    models.CharField(
                        choices=[("desk", "Desk"), ("team", "Phone"), ("log", "Move log"), ("ruling", "Ruling")],
                        max_length=10,
                    ),
                ),
                ("who", models.TextField()),
                ("confirmed_by", models.TextField(blank=True)),
                ("reason", models.TextField(blank=True)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "entry",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="reports",
                        to="tournaments.entry",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="reports", to="tournaments.table"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Placement",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("side", models.PositiveSmallIntegerField(default=0)),
                ("position", models.PositiveSmallIntegerField(default=0)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="placements", to="tournaments.entry"
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="placements", to="tournaments.round"
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="placements",
                        to="tournaments.table",
                    ),
                ),
            ],
            options={
                "ordering": ["side", "position"],
            },
        ),
        migrations.CreateModel(
            name="Hold",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "action",
                    models.CharField(help_text="An English phrase from the translation catalogue.", max_length=120),
                ),
                (
                    "page",
                    models.CharField(
                        help_text="The name of the route, taking the slug, where it is settled.", max_length=60
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="holds", to="tournaments.event"
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="holds",
                        to="tournaments.table",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Absence",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("round_number", models.PositiveIntegerField()),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="absences", to="tournaments.entry"
                    ),
                ),
            ],
            options={
                "ordering": ["round_number"],
                "constraints": [models.UniqueConstraint(fields=("entry", "round_number"), name="one_absence_a_round")],
            },
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("event", "number"), name="one_entry_a_number"),
        ),
        migrations.AddIndex(
            model_name="auditentry",
            index=models.Index(fields=["event", "round_number", "table_number"], name="audit_by_table"),
        ),
        migrations.AddConstraint(
            model_name="invitation",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_first", True)), fields=("is_first",), name="one_first_invitation"
            ),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.UniqueConstraint(fields=("organisation", "uuid"), name="one_event_a_uuid"),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(fields=("organisation", "uuid"), name="one_player_a_uuid"),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(fields=("entry", "position"), name="one_member_a_position"),
        ),
        migrations.AddConstraint(
            model_name="differentpeople",
            constraint=models.UniqueConstraint(fields=("first", "second"), name="different_once"),
        ),
        migrations.AddConstraint(
            model_name="championshiprow",
            constraint=models.UniqueConstraint(
                fields=("championship", "public", "position"), name="one_row_a_position"
            ),
        ),
        migrations.AddConstraint(
            model_name="stage",
            constraint=models.UniqueConstraint(fields=("event", "number"), name="one_stage_a_number"),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(fields=("event", "number"), name="one_round_a_number"),
        ),
        migrations.AddConstraint(
            model_name="stageentry",
            constraint=models.UniqueConstraint(fields=("stage", "entry"), name="once_in_a_stage"),
        ),
        migrations.AddConstraint(
            model_name="standings",
            constraint=models.UniqueConstraint(fields=("event", "after_round"), name="one_ranking_a_round"),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.UniqueConstraint(fields=("round", "number"), name="one_table_a_number"),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state", "counted")), fields=("table",), name="one_result_a_table"
            ),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(fields=("table", "version"), name="one_report_a_version"),
        ),
        migrations.AddConstraint(
            model_name="placement",
            constraint=models.UniqueConstraint(fields=("round", "entry"), name="seated_once_a_round"),
        ),
    ]
