from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Failure",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("source", models.CharField(db_index=True, max_length=32)),
                ("attempt", models.CharField(max_length=32)),
                ("expires_at", models.DateTimeField(db_index=True)),
            ],
        ),
    ]
