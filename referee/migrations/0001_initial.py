import django.utils.timezone
from django.db import migrations, models

import tournaments.codes


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="AttachedPosition",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "position",
                    models.TextField(blank=True, help_text="In the log's notation; empty with every pawn in its box."),
                ),
                ("question", models.TextField()),
                ("answer", models.TextField()),
                ("who", models.TextField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Call",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("who", models.TextField()),
                ("note", models.TextField(blank=True)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("answered_by", models.TextField(blank=True, help_text="The referee who is on the way.")),
                ("closed_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Case",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField(help_text="Within the event.")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("dispute", "Dispute"),
                            ("reports", "Conflicting reports"),
                            ("log", "Move log"),
                            ("penalty", "Discussion penalty"),
                        ],
                        max_length=10,
                    ),
                ),
                ("description", models.TextField(blank=True)),
                (
                    "move",
                    models.PositiveIntegerField(
                        blank=True, help_text="The line of the log, counted from 1.", null=True
                    ),
                ),
                ("move_text", models.TextField(blank=True, help_text="That line as it read when the case was opened.")),
                ("who", models.TextField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("settled_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="LogRevision",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("start", "Recording started"),
                            ("upload", "Uploaded"),
                            ("line", "Recorded"),
                            ("undo", "Undone"),
                            ("correction", "Corrected"),
                            ("penalty", "Discussion penalty"),
                            ("swap", "Sides swapped"),
                        ],
                        max_length=12,
                    ),
                ),
                ("who", models.TextField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("reason", models.TextField(blank=True)),
                (
                    "key",
                    models.CharField(
                        blank=True, help_text="Chosen by the client, so that it can safely retry.", max_length=64
                    ),
                ),
                ("start", models.PositiveIntegerField(help_text="Counted from 0.")),
                ("removed", models.PositiveIntegerField()),
                ("added", models.TextField(blank=True)),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="RecorderLink",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("code", models.CharField(default=tournaments.codes.new_code, max_length=16, unique=True)),
            ],
        ),
        migrations.CreateModel(
            name="Ruling",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField(help_text="Within the case.")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("stand", "Let it stand"),
                            ("correct-log", "Correct the log"),
                            ("adopt-log", "Adopt the log's result"),
                            ("set-result", "Set a result"),
                            ("forfeit", "Forfeit"),
                            ("deduct", "Deduct points"),
                            ("warn", "Warn"),
                            ("disqualify", "Disqualify"),
                            ("penalty", "Discussion penalty"),
                        ],
                        max_length=12,
                    ),
                ),
                ("reason", models.TextField()),
                ("who", models.TextField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "superseded_by",
                    models.PositiveIntegerField(blank=True, help_text="The number of a later ruling.", null=True),
                ),
                (
                    "log_revision",
                    models.PositiveIntegerField(blank=True, help_text="As the ruling left the log.", null=True),
                ),
                (
                    "move",
                    models.PositiveIntegerField(
                        blank=True, help_text="The line of the log that it changed.", null=True
                    ),
                ),
                ("old_line", models.TextField(blank=True)),
                ("new_line", models.TextField(blank=True)),
                (
                    "effect",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("own", "The player's pawn closest to home goes back to the box."),
                            (
                                "partner",
                                "The player has no pawn on the track, so the partner's pawn closest to home goes back.",
                            ),
                            (
                                "none",
                                "There is no pawn on the track to lose: the penalty is recorded and has no effect.",
                            ),
                        ],
                        help_text="Of a discussion penalty.",
                        max_length=10,
                    ),
                ),
                (
                    "square",
                    models.CharField(blank=True, help_text="The square that the penalty cleared.", max_length=4),
                ),
                ("position", models.TextField(blank=True, help_text="The pawns before the penalty.", null=True)),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="TableLog",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField(blank=True, help_text="As of the latest revision.")),
                ("revision", models.PositiveIntegerField(default=0, help_text="The number of the latest revision.")),
                (
                    "last_status",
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
                        help_text="What the table showed before it became pending.",
                        max_length=12,
                    ),
                ),
                (
                    "accepted_revision",
                    models.PositiveIntegerField(help_text="The revision that a referee let stand.", null=True),
                ),
                (
                    "accepted_version",
                    models.PositiveIntegerField(help_text="The result that stood with it, if any.", null=True),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
