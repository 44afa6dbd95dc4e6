import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "keezen_site.settings")

app = Celery("keezen")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# Celery's current app is kept for each thread; without this, other threads would get an unconfigured one.
app.set_default()
