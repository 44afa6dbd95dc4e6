from referee.models.cases import AttachedPosition, Call, Case, Ruling
from referee.models.conduct import ConductNote, SpotCheck
from referee.models.logs import LogRevision, SetAsideLog, SetAsideRevision, TableLog
from referee.models.recording import RecorderLink

__all__ = [
    "AttachedPosition",
    "Call",
    "Case",
    "ConductNote",
    "LogRevision",
    "RecorderLink",
    "Ruling",
    "SetAsideLog",
    "SetAsideRevision",
    "SpotCheck",
    "TableLog",
]
