from typing import Any

from django.db import migrations, models


def appoint_operator(apps: Any, schema_editor: object) -> None:
    """The earliest account that can sign in runs the installation, but never that of a guest on a shared server."""
    accounts = apps.get_model("tournaments", "Account").objects
    able = accounts.filter(is_active=True).exclude(password__startswith="!").order_by("pk")
    if len({account.organisation_id for account in able}) > 1:
        able = able.filter(organisation=accounts.earliest("pk").organisation)
    if first := able.first():
        accounts.filter(pk=first.pk).update(is_operator=True)


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0007_self_recording"),
    ]

    operations = [
        migrations.CreateModel(
            name="MailServer",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("host", models.CharField(max_length=253)),
                ("port", models.PositiveIntegerField(default=587)),
                (
                    "security",
                    models.CharField(
                        choices=[
                            ("starttls", "STARTTLS, usually on port 587"),
                            ("tls", "SSL/TLS, usually on port 465"),
                            ("none", "None: others on the network can read along"),
                        ],
                        default="starttls",
                        max_length=10,
                    ),
                ),
                ("user", models.CharField(blank=True, max_length=254)),
                ("password", models.CharField(blank=True, max_length=500)),
                ("sender", models.EmailField(max_length=254)),
            ],
        ),
        migrations.AddField(
            model_name="account",
            name="is_operator",
            field=models.BooleanField(default=False, help_text="Runs the installation: its backups and its mail."),
        ),
        migrations.AddField(
            model_name="event",
            name="restored_at",
            field=models.DateTimeField(
                blank=True,
                help_text="When a restore last turned the counters back while Keezen was serving.",
                null=True,
            ),
        ),
        migrations.RunPython(appoint_operator, migrations.RunPython.noop),
    ]
