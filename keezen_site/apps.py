from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "keezen_site"

    def ready(self) -> None:
        import_module("keezen_site.celery")
