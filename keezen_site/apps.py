import gc

from django.apps import AppConfig

# At Python's own threshold, the standings of a large event spend most of their time looking for garbage.
OBJECTS_BETWEEN_COLLECTIONS = 100_000


class SiteConfig(AppConfig):
    name = "keezen_site"

    def ready(self) -> None:
        from keezen_site import celery, receivers  # noqa: F401

        # isort: split
        # Last, so that an installation's own hooks find the snapshot taken.
        from keezen_site import hooks  # noqa: F401

        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
