import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("referee", "0001_initial"),
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="call",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="calls", to="tournaments.table"
            ),
        ),
        migrations.AddField(
            model_name="case",
            name="entry",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="opened_cases",
                to="tournaments.entry",
            ),
        ),
        migrations.AddField(
            model_name="case",
            name="event",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="cases", to="tournaments.event"
            ),
        ),
        migrations.AddField(
            model_name="case",
            name="hold",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="case",
                to="tournaments.hold",
            ),
        ),
        migrations.AddField(
            model_name="case",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.RESTRICT, related_name="cases", to="tournaments.table"
            ),
        ),
        migrations.AddField(
            model_name="attachedposition",
            name="case",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="positions", to="referee.case"
            ),
        ),
        migrations.AddField(
            model_name="recorderlink",
            name="table",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="recorder_link", to="tournaments.table"
            ),
        ),
        migrations.AddField(
            model_name="ruling",
            name="adjustment",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="rulings",
                to="tournaments.adjustment",
            ),
        ),
        migrations.AddField(
            model_name="ruling",
            name="case",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="rulings", to="referee.case"
            ),
        ),
        migrations.AddField(
            model_name="ruling",
            name="entry",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="rulings",
                to="tournaments.entry",
            ),
        ),
        migrations.AddField(
            model_name="ruling",
            name="player",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="rulings",
                to="tournaments.player",
            ),
        ),
        migrations.AddField(
            model_name="ruling",
            name="replaced_result",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="overrulings",
                to="tournaments.report",
            ),
        ),
        migrations.AddField(
            model_name="ruling",
            name="result",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="rulings",
                to="tournaments.report",
            ),
        ),
        migrations.AddField(
            model_name="tablelog",
            name="event",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="logs", to="tournaments.event"
            ),
        ),
        migrations.AddField(
            model_name="tablelog",
            name="table",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.RESTRICT, related_name="log", to="tournaments.table"
            ),
        ),
        migrations.AddField(
            model_name="logrevision",
            name="log",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="revisions", to="referee.tablelog"
            ),
        ),
        migrations.AddConstraint(
            model_name="call",
            constraint=models.UniqueConstraint(
                condition=models.Q(("closed_at", None)), fields=("table",), name="one_call"
            ),
        ),
        migrations.AddConstraint(
            model_name="case",
            constraint=models.UniqueConstraint(fields=("event", "number"), name="one_case_a_number"),
        ),
        migrations.AddConstraint(
            model_name="ruling",
            constraint=models.UniqueConstraint(fields=("case", "number"), name="one_ruling_a_number"),
        ),
        migrations.AddConstraint(
            model_name="logrevision",
            constraint=models.UniqueConstraint(fields=("log", "number"), name="one_revision_a_number"),
        ),
        migrations.AddConstraint(
            model_name="logrevision",
            constraint=models.UniqueConstraint(
                condition=models.Q(("key", ""), _negated=True), fields=("log", "key"), name="one_revision_a_key"
            ),
        ),
    ]
