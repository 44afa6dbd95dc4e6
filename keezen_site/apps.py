import gc

from django.apps import AppConfig

# At Python's own threshold, the standings of a large event spend most of their time looking for garbage.
# A far higher one makes each look so long that a hall notices it. Looks at all objects stay rare.
COLLECTION_THRESHOLDS = (20_000, 10, 50)


class SiteConfig(AppConfig):
    name = "keezen_site"

    def ready(self) -> None:
        from keezen_site import celery, receivers  # noqa: F401
        from keezen_site.backup import copies  # noqa: F401

        # isort: split
        # Last, so that an installation's own hooks find the snapshot taken.
        from keezen_site import hooks  # noqa: F401

        gc.set_threshold(*COLLECTION_THRESHOLDS)
