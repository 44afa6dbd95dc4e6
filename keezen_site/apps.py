import gc

from django.apps import AppConfig

# At Python's own threshold, the standings of a large event spend most of their time looking for garbage.
OBJECTS_BETWEEN_COLLECTIONS = 100_000


class SiteConfig(AppConfig):
    name = "keezen_site"

    def ready(self) -> None:
        from keezen_site import celery, hooks, receivers  # noqa: F401

        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
