from typing import Any

from django.db import migrations, models


def copy_from_audit_trail(apps: Any, schema_editor: object) -> None:
    objections = apps.get_model("tournaments", "AuditEntry").objects.filter(
        action="Report contested", who__regex="^#[0-9]+$"
    )
    for objection in objections:
        reports = apps.get_model("tournaments", "Report").objects.filter(
            table__round__event=objection.event_id,
            table__round__number=objection.round_number,
            table__number=objection.table_number,
            at__lte=objection.at,
        )
        for report in reports:
            if report.slip == objection.before:
                report.contested_by = sorted({*report.contested_by, int(objection.who[1:])})
                report.save(update_fields=["contested_by"])


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0004_erasures_and_merged_uuids"),
    ]

    operations = [
        migrations.AddField(
            model_name="report",
            name="contested_by",
            field=models.JSONField(
                blank=True, default=list, help_text="The numbers of the entries that objected to it."
            ),
        ),
        migrations.RunPython(copy_from_audit_trail, migrations.RunPython.noop),
    ]
