from referee.models.cases import AttachedPosition, Call, Case, Ruling
from referee.models.conduct import ConductNote, SpotCheck
from referee.models.logs import LogRevision, SetAsideLog, SetAsideRevision, TableLog
from referee.models.recording import RecorderLink
from referee.models.reviews import Review

__all__ = [
    "AttachedPosition",
    "Call",
    "Case",
    "ConductNote",
    "LogRevision",
    "RecorderLink",
    "Review",
    "Ruling",
    "SetAsideLog",
    "SetAsideRevision",
    "SpotCheck",
    "TableLog",
]
