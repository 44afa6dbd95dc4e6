from referee.models.cases import AttachedPosition, Call, Case, Ruling
from referee.models.logs import LogRevision, TableLog

__all__ = ["AttachedPosition", "Call", "Case", "LogRevision", "Ruling", "TableLog"]
