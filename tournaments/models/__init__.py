from tournaments.models import lookups  # noqa: F401
from tournaments.models.articles import Article, EventArticle, SeasonArticle
from tournaments.models.audit import AuditEntry
from tournaments.models.championships import Championship, ChampionshipRow, DifferentPeople
from tournaments.models.entries import Absence, Adjustment, Entry, Member, Player, Substitution
from tournaments.models.events import Announcement, Event, Hold, Standings
from tournaments.models.face import FaceImage
from tournaments.models.invitations import Invitation
from tournaments.models.mail_server import MailServer
from tournaments.models.people import Account, Organisation, Role, Staff
from tournaments.models.photos import Photo, Picture
from tournaments.models.ratings import PlayerPage, Rating, RollOfHonour
from tournaments.models.rounds import Placement, Report, Round, Side, Table, Verification
from tournaments.models.sign_ups import Mail, Mailing, SignUp
from tournaments.models.stages import Stage, StageEntry

__all__ = [
    "Absence",
    "Account",
    "Adjustment",
    "Announcement",
    "Article",
    "AuditEntry",
    "Championship",
    "ChampionshipRow",
    "DifferentPeople",
    "Entry",
    "Event",
    "EventArticle",
    "FaceImage",
    "Hold",
    "Invitation",
    "Mail",
    "MailServer",
    "Mailing",
    "Member",
    "Organisation",
    "Photo",
    "Picture",
    "Placement",
    "Player",
    "PlayerPage",
    "Rating",
    "Report",
    "Role",
    "RollOfHonour",
    "Round",
    "SeasonArticle",
    "Side",
    "SignUp",
    "Staff",
    "Stage",
    "StageEntry",
    "Standings",
    "Substitution",
    "Table",
    "Verification",
]
