"""Limits far above real use, so that a mistake gets a quick refusal."""

import re
from itertools import islice

NAME_LENGTH = 120
TEXT_LENGTH = 2_000
LETTER_LENGTH = 10_000
ARTICLE_LENGTH = 20_000
ENTRIES = 20_000
ENTRY_NUMBER = 999_999
TABLE_NUMBER = 30_000
ROUNDS = 200
STAGES = 6
SANCTIONS = 6
ROOMS = 20
BREAKS = 20
# More would not fit on a slip or on the projector.
ROOM_NAME_LENGTH = 30
MOMENT_LENGTH = 60
# More rounds do not fit on a route card.
ROUNDS_AHEAD = 20
QUESTIONS = 20
CHOICES = 30
ANSWER_LENGTH = 300
CATEGORIES = 20
CATEGORY_PRIZES = 10
JURY_PRIZES = 20
JURY_WINNERS = 10
# A photo as it is sent, and as it is kept.
PHOTO_BYTES = 25_000_000
SHRUNK_PHOTO_BYTES = 300_000
# All of one event, so that its file can still be uploaded.
PHOTO_BYTES_AN_EVENT = 150_000_000
# A logo as it is sent, and as it is kept.
LOGO_BYTES = 10_000_000
KEPT_LOGO_BYTES = 150_000
SPONSORS = 24
LINK_LENGTH = 300
# Of an object in the API, such as the names by seat.
KEYS = 100
# In one request. Pairing every entry by hand takes 50,000.
JSON_VALUES = 100_000

_JSON_VALUE = re.compile(r""""(?:[^"\\]++|\\.)*+"?|[\[{]|[^\s,:\[\]{}"]++""", re.DOTALL)


def count_json_values(text: str, most: int) -> int:
    """Counts the values and keys in JSON, and stops once there are over `most`.

    It builds none of them: decoded, ten megabytes of empty lists take hundreds.
    """
    return sum(1 for _ in islice(_JSON_VALUE.finditer(text), most + 1))
