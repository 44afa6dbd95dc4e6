from typing import Any

from django.core.cache.backends.locmem import LocMemCache


class BoundedCache(LocMemCache):
    """Django's cache in memory counts entries, but one page of standings may weigh as much as a hundred others."""

    _cache: dict[str, bytes]
    _expire_info: dict[str, float | None]

    def __init__(self, name: str, params: dict[str, Any]) -> None:
        super().__init__(name, params)
        self.most_bytes: int = params["OPTIONS"]["MAX_BYTES"]

    def _set(self, key: str, value: bytes, timeout: Any) -> None:
        super()._set(key, value, timeout)  # type: ignore[misc]
        held = sum(map(len, self._cache.values()))
        while held > self.most_bytes:
            least_used, page = self._cache.popitem()
            del self._expire_info[least_used]
            held -= len(page)
