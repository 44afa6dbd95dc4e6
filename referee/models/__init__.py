from referee.models.logs import LogRevision, TableLog

__all__ = ["LogRevision", "TableLog"]
