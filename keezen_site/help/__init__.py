"""The manual in `docs/` as pages, and the part of it that belongs to each page."""
