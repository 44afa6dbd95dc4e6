"""An event's own face: its logo and its sponsors."""

from tournaments.domain.face.read import Face, Sponsor, face_data, face_of

__all__ = ["Face", "Sponsor", "face_data", "face_of"]
