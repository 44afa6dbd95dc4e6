import os

from django.core.wsgi import get_wsgi_application

from tournaments.background.dispatch import start_background_work

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "keezen_site.settings")

application = get_wsgi_application()
start_background_work()
