from referee.models.cases import AttachedPosition, Call, Case, Ruling
from referee.models.logs import LogRevision, SetAsideLog, SetAsideRevision, TableLog
from referee.models.recording import RecorderLink

__all__ = [
    "AttachedPosition",
    "Call",
    "Case",
    "LogRevision",
    "RecorderLink",
    "Ruling",
    "SetAsideLog",
    "SetAsideRevision",
    "TableLog",
]
